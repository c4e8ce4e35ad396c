#include <ctime>

#include "outdoors.hpp"

namespace orrery::outdoors_test {

TEST(Calendar, dates_are_those_of_the_c_library) {
  Random random{1};
  for (int trial = 0; trial < 2000; ++trial) {
    const int number = random.integer(-30'000'000, 30'000'000);
    const std::time_t seconds = 946'684'800 + std::time_t{86'400} * number;
    std::tm theirs{};
    gmtime_r(&seconds, &theirs);
    const Date date = Date::of_day(number);
    ASSERT_EQ(date, (Date{theirs.tm_year + 1900, theirs.tm_mon + 1, theirs.tm_mday}));
    ASSERT_EQ(date.day_number(), number);
  }
}

TEST(Calendar, tells_of_each_sunrise_sunset_day_and_season_once_and_in_order) {
  RunningGame game = Land{.calendar = {{2026, 5, 30}, 12, 2}, .climate = steady(20)}.start();
  game.run(241).value();
  EXPECT_EQ(heard_by(game), "sunset day sunrise sunset day season sunrise ");
  EXPECT_EQ(instant_in(game).date, (Date{2026, 6, 1}));
  EXPECT_NEAR(instant_in(game).hour(), 12.2F, 1e-3F);
}

TEST(Calendar, a_midsummer_day_at_greenwich_lasts_from_3_43_to_20_21) {
  RunningGame game =
      Land{.calendar = {{2026, 6, 21}, 0, 24, 0, {51.48, 0}}, .climate = steady(20)}.start();
  for (const auto& [word, minute] : {std::pair("sunrise", 3 * 60 + 43), {"sunset", 20 * 60 + 21}}) {
    board_test::run_until(game, 1440,
                          [&] { return static_cast<bool>(contains(heard_by(game), word)); });
    EXPECT_NEAR(instant_in(game).hour() * 60, minute, 2.5);
  }
}

TEST(Calendar, a_command_sets_speeds_stops_and_reverses_it_and_leaves_the_rest) {
  RunningGame game = Land{.calendar = {{2026, 6, 21}, 6, 24}, .climate = steady(20)}.start();
  game.run(60).value();
  give(game, SetCalendar{.day_seconds = 0});
  game.run(100).value();
  EXPECT_NEAR(instant_in(game).hour(), 7, 1e-4F);
  heard_by(game);
  give(game, SetCalendar{.date = Date{1969, 1, 20}});
  EXPECT_EQ(instant_in(game).date, (Date{1969, 1, 20}));
  EXPECT_NEAR(instant_in(game).hour(), 7, 1e-4F);
  EXPECT_EQ(heard_by(game), "day season sunset ");
  give(game, SetCalendar{.hour = 1, .day_seconds = -24});
  game.run(119).value();
  EXPECT_EQ(instant_in(game).date, (Date{1969, 1, 19}));
  EXPECT_NEAR(instant_in(game).hour(), 23, 1e-3F);
}

TEST(Calendar, an_impossible_command_or_setting_changes_nothing_and_says_why) {
  RunningGame game = Land{.calendar = {.day_seconds = 0}}.start();
  give(game, SetCalendar{Date{2026, 2, 29}, 3}, SetCalendar{.hour = 25}, SetWeather{"rian"});
  const std::string words = heard_by(game);
  for (const char* part :
       {"February 2026 has no day 29", "`hour` from 0 to 24", "Did you mean \"rain\""})
    EXPECT_TRUE(contains(words, part));
  EXPECT_EQ(instant_in(game).hour(), 12);
  EXPECT_TRUE(
      contains(board_test::why_refused(Land{.calendar = {.site = {91, 0}}}.stage()), "latitude"));
  EXPECT_TRUE(contains(board_test::why_refused(Land{.climate = {.spells = {}}}.stage()),
                       "a chance above 0"));
}

TEST(Calendar, a_year_of_eight_days_has_two_of_each_season) {
  RunningGame game = Land{.calendar = {{2026, 3, 10}, 12, 0, 8}}.start();
  std::string seasons;
  for (int day = 0; day < 9; ++day) {
    seasons += name_of(instant_in(game).season()).substr(0, 2);
    give(game, SetCalendar{.hours_on = 24});
  }
  EXPECT_EQ(seasons, "SpSpSuSuAuAuWiWiSp");
}

TEST(Calendar, a_date_that_is_set_is_the_one_shown_in_years_of_any_length_that_have_it) {
  for (const float year_days : {366.F, 730.F, 3650.F, 8.F}) {
    RunningGame game = start(stage("days").plugins([&](Plugins& plugins) {
      plugins.add<Calendar>(CalendarSettings{.day_seconds = 0, .year_days = year_days});
    }));
    for (std::int64_t day = 9400; day < 9900; day += 7) {
      give(game, SetCalendar{Date::of_day(day)});
      const std::int64_t early = day - instant_in(game).date.day_number();
      ASSERT_TRUE(early >= 0 && early <= (year_days == 8 ? 45 : 0)) << year_days << ": " << early;
    }
  }
}

TEST(Calendar, a_seasons_value_holds_at_its_middle_eases_between_and_is_turned_round_in_the_south) {
  const auto value = [](Date date, double latitude) {
    return by_season<float>(Instant::of(date, 0, {latitude, 0}), {10, 20, 30, 0});
  };
  EXPECT_NEAR(value({2026, 7, 16}, 50), 20, 0.02F);
  EXPECT_NEAR(value({2026, 7, 16}, -50), 0, 0.02F);
  EXPECT_NEAR(value({2026, 12, 1}, 50), 15, 0.7F);
  EXPECT_EQ(Instant::of({2026, 12, 1}, 0, {-50, 0}).season(), Season::summer);
}

TEST(Calendar, a_level_gives_the_calendar_and_the_climate) {
  const testing::Scratch scratch;
  const auto level = scratch.write("a.yaml",
                                   "calendar: {date: {year: 1900, month: 1, day: 2}, hour: "
                                   "3}\nclimate: {mean: -30, spells: {clear: {clouds: 0}}}\n");
  const RunningGame game = start(Land{}.stage().spawn(from_file(level)));
  EXPECT_EQ(instant_in(game).date, (Date{1900, 1, 2}));
  EXPECT_LT(weather_in(game).conditions.temperature, -30);
  EXPECT_TRUE(contains(board_test::why_refused(Land{}.stage().spawn(
                           from_file(scratch.write("b.yaml", "\ncalendar: {hour: 30}")))),
                       "b.yaml:2:"));
}

}  // namespace orrery::outdoors_test
