#include <orrery/core/hash.hpp>
#include <orrery/plugins/particles/flight.hpp>

#include "outdoors.hpp"

namespace orrery::outdoors_test {

TEST(Weather, a_century_has_its_climates_mean_swing_and_shares_of_spells) {
  Climate climate{
      .spells = {{"often", {.chances = {3, 3, 3, 3}}}, {"seldom", {}}, {"never", {.chances = {}}}}};
  const Almanac almanac{.site = {45, 0}};
  const Forecast forecast{climate, almanac, 7};
  std::array<double, 12> sums{};
  std::array<int, 12> counts{};
  std::map<Name, double> shares;
  constexpr int samples = 20'000;
  for (int i = 0; i < samples; ++i) {
    const Conditions now = forecast.at(i * 1.8263);
    const int month = almanac.at(i * 1.8263).date.month - 1;
    sums[month] += now.temperature;
    ++counts[month];
    shares[now.spell] += 1.0 / samples;
  }
  EXPECT_NEAR(sums[6] / counts[6], 9 + 11, 0.5);
  EXPECT_NEAR(sums[0] / counts[0], 9 - 11, 0.5);
  EXPECT_NEAR(shares["often"], 0.75, 0.02);
  EXPECT_EQ(shares["never"], 0);
}

TEST(Weather, never_leaps_from_one_minute_to_the_next_and_differs_by_seed) {
  const Climate climate;
  const Almanac almanac;
  Conditions last = Forecast{climate, almanac, 1}.at(0);
  int differing = 0;
  for (int minute = 1; minute < 20 * 1440; ++minute) {
    const Conditions now = Forecast{climate, almanac, 1}.at(minute / 1440.0);
    ASSERT_LT(magnitude(now.clouds - last.clouds) + magnitude(now.falls - last.falls) +
                  magnitude(now.fog - last.fog),
              0.04F);
    ASSERT_LT(magnitude(now.temperature - last.temperature) + length(now.wind - last.wind), 0.3F);
    last = now;
    if (minute % 1440 == 0 && now.spell != Forecast{climate, almanac, 2}.at(minute / 1440.0).spell)
      ++differing;
  }
  EXPECT_GT(differing, 8);
}

TEST(Weather, snow_and_ice_are_the_same_in_whatever_order_the_days_are_asked_for) {
  const Climate climate{.mean = 3};
  for (const double years_a_day : {1.0, real_year / 12}) {
    const Almanac almanac{.site = {50, 0}, .orbit_per_day = years_a_day};
    const std::array orders{SpellOrder{20.3, 0.1, "snow"}, SpellOrder{24, 0.1, {}}};
    const Forecast forecast{climate, almanac, 3, orders};
    CoverMemory carried;
    float deepest = 0;
    for (const double day : {2.0, 21.7, 40.2, 21.9, 196.9, 197.1, 230.0, 380.5}) {
      CoverMemory fresh;
      const GroundCover cover = forecast.cover_at(day, carried);
      EXPECT_EQ(hash_value(ValueView::of(cover)),
                hash_value(ValueView::of(forecast.cover_at(day, fresh))))
          << day;
      EXPECT_TRUE(std::ranges::is_sorted(cover.snow) && std::ranges::is_sorted(cover.ice));
      deepest = greater(deepest, cover.snow[0]);
    }
    EXPECT_GT(deepest, 0.3F);
  }
}

TEST(Weather, rain_soaks_snow_settles_and_rules_hear_of_each_until_all_is_dry_again) {
  RunningGame game =
      Land{.calendar = {.day_seconds = 1, .site = {90, 0}}, .climate = steady(14)}.start();
  const auto after = [&](const char* spell, Tick days) {
    give(game, SetWeather{spell, 0});
    game.run(60 * days).value();
    std::string words = heard_by(game);
    for (std::size_t at = 0; (at = words.find("day ")) != std::string::npos;) words.erase(at, 4);
    return words;
  };
  EXPECT_EQ(after("rain", 1), "wet ");
  EXPECT_EQ(after("", 1), "dry ");
  EXPECT_EQ(after("snow", 2), "snow ice ");
  // 0.7 of the heaviest fall, which is 3 cm an hour.
  EXPECT_NEAR(weather_in(game).cover.snow[0], 48 * 0.7F * 0.03F, 0.03F);
  const std::string thaw = after("", 9);
  for (const char* word : {"thaw", "melted", "dry"}) EXPECT_TRUE(contains(thaw, word));
}

TEST(Weather, an_ordered_spell_holds_while_the_calendar_goes_back) {
  RunningGame game = Land{.calendar = {.day_seconds = -20}, .climate = steady(14)}.start();
  give(game, SetWeather{"fog", 0});
  give(game, SetCalendar{.hours_on = -100});
  game.run(20).value();
  EXPECT_EQ(weather_in(game).conditions.spell, Name("fog"));
  EXPECT_EQ(weather_in(game).orders.size(), 1U);
}

TEST(Weather, a_hot_world_stays_hot_between_its_spells) {
  const Climate climate{.mean = 400};
  const Almanac almanac;
  for (int hour = 0; hour < 200; ++hour)
    ASSERT_NEAR((Forecast{climate, almanac}.at(hour / 24.0).temperature), 400, 22);
}

TEST(Ice, follows_the_changes_of_its_cells_within_a_tick_and_leaves_their_other_traits) {
  RunningGame game = Land{{.rows = {"~~."}}, {.day_seconds = 0}, steady(-10)}.start();
  game.world().edit<CellTraits>(board_test::cell_of(game, {0, 0}),
                                [](CellTraits& traits) { traits.air = false; });
  game.step().value();
  const auto traits = [&](int x) {
    return *game.world().get<CellTraits>(board_test::cell_of(game, {x, 0}));
  };
  EXPECT_TRUE(traits(0).land && !traits(0).air);
  give(game, ChangeCell{"water", {}, Vec2{0.5F, 0.5F}}, ChangeCell{"swamp", {}, Vec2{1.5F, 0.5F}},
       ChangeCell{"water", {}, Vec2{2.5F, 0.5F}});
  game.step().value();
  EXPECT_TRUE(traits(0).land && traits(2).land && !traits(2).water);
  EXPECT_FALSE(board_test::is<Frozen>(game, board_test::cell_of(game, {1, 0})));
  EXPECT_EQ(traits(1).cost, 3);
}

TEST(Ice, forms_from_the_heights_down_spares_the_sea_and_bears_a_walker) {
  BoardLayout board{.kinds = {{"sea", {.land = false, .water = true}}},
                    .legend = {{"s", {"sea"}}},
                    .rows = {".~.s~", ".~.s~"},
                    .relief = {{2000, 2000, 2000, 2000, 0}}};
  RunningGame game = Land{board, {.day_seconds = 0}, steady(6)}.start();
  game.run(2).value();
  const auto is_frozen = [&](int x) {
    return board_test::is<Frozen>(game, board_test::cell_of(game, {x, 0}));
  };
  EXPECT_TRUE(is_frozen(1));
  EXPECT_FALSE(is_frozen(3) || is_frozen(4));
  const Entity walker = board_test::add_unit(game, {0.5F, 0.5F});
  EXPECT_NEAR(board_test::walk(game, walker, {2.5F, 0.5F}).back().x, 2.5F, 0.2F);
  game.world().edit_resource<Climate>([](Climate& climate) { climate.mean = 30; });
  give(game, SetCalendar{.hours_on = 500});
  game.step().value();
  EXPECT_FALSE(is_frozen(1));
  EXPECT_EQ(*game.world().get<CellTraits>(board_test::cell_of(game, {1, 0})),
            standard_cell_kinds()["water"].traits());
}

TEST(Weather, a_stage_with_all_of_it_passes_the_checks_under_random_commands) {
  const Land land{
      {.rows = {"..~~..", ".#~~.."}, .relief = {{0, 3}}}, {{2026, 1, 1}, 0, 0.5F, 6}, {.mean = 2}};
  EXPECT_TRUE(passes_checks(Game{{}, land.stage()}, {.ticks = 120}));
}

// The Air.

namespace {

/// At night, so that the sun raises none.
RunningGame windy(BoardLayout board = {.rows = {"."}}, float gustiness = 0.6F) {
  Climate climate = steady(10);
  climate.gustiness = gustiness;
  return Land{std::move(board), {.hour = 0, .day_seconds = 0}, climate}.start();
}

}  // namespace

TEST(Air, a_gust_travels_downwind_at_the_winds_speed_and_can_be_foreseen) {
  RunningGame game = windy();
  const Vec3 mean = to_vec3(weather_in(game).conditions.wind);
  std::vector<Vec3> before;
  std::vector<Vec3> foreseen;
  Vec3 sum;
  const auto point = [](int i) { return Vec3{static_cast<float>(i) * 37, 5, 9}; };
  for (int i = 0; i < 200; ++i) {
    sum += before.emplace_back(WeatherAir(game.world()).wind(point(i))) / 200;
    foreseen.push_back(WeatherAir(game.world()).wind(point(i), 5));
  }
  EXPECT_TRUE(is_near(sum, mean, 0.1F * length(mean)));
  EXPECT_GT(length(std::ranges::max(before, {}, [](Vec3 one) { return length(one); })),
            1.3F * length(mean));
  game.run(300).value();
  for (int i = 0; i < 200; ++i) {
    EXPECT_TRUE(is_near(WeatherAir(game.world()).wind(point(i) + mean * 5), before[i], 0.01F));
    EXPECT_TRUE(is_near(WeatherAir(game.world()).wind(point(i)), foreseen[i], 0.01F));
  }
}

TEST(Air, warm_air_rises_and_the_heights_are_colder) {
  RunningGame game = windy();
  game.world().spawn(Position{}, Updraught{100, 2});
  const WeatherAir air(game.world());
  EXPECT_NEAR(air.wind({}).z, std::sqrt(2 * 9.81 * 100 / 288 * 4), 0.01);
  EXPECT_GT(air.wind({0, 0, 4}).z, 1);
  EXPECT_EQ(air.wind({9, 9, 4}).z, 0);
  EXPECT_NEAR(air.temperature({}) - air.temperature({9, 9, 0}), 100, 0.01F);
  EXPECT_NEAR(air.temperature({9, 9, 0}) - air.temperature({9, 9, 1000}), 6.5F, 0.01F);
}

TEST(Air, a_wall_and_a_windbreak_shelter_their_lee_alone) {
  std::vector<std::string> rows(41, std::string(41, '.'));
  for (int row = 19; row < 22; ++row) rows[row].replace(19, 3, "###");
  for (const bool on_board : {true, false}) {
    RunningGame game = windy(on_board ? BoardLayout{.rows = rows} : BoardLayout{.rows = {"."}}, 0);
    if (!on_board) game.world().spawn(Position{20.5F, 20.5F, 1}, Windbreak{{3, 3, 2}});
    SurveyMemory memory;
    const Survey survey(game.world(), memory);
    const Vec2 mean = weather_in(game).conditions.wind;
    const auto share = [&](float downwind, float z) {
      return length(WeatherAir(game.world(), &survey)
                        .wind(to_vec3(Vec2{20.5F, 20.5F} + normalized(mean) * downwind, z))) /
             length(mean);
    };
    EXPECT_LT(share(3, 1), 0.3F);
    EXPECT_GT(share(8, 1), share(3, 1));
    for (const Vec2 open : {Vec2{-4, 1}, Vec2{3, 3}, Vec2{16, 1}})
      EXPECT_NEAR(share(open.x, open.y), 1, 1e-5F);
  }
}

TEST(Air, carries_what_is_windblown_and_the_particles_that_are) {
  Climate climate = steady(10);
  climate.gustiness = 0;
  const auto define = [](ParticleStyles& styles) {
    styles.add("smoke", {.life = {9}, .speed = {0}, .drag = 2, .windblown = true});
  };
  RunningGame game = start(stage("field").plugins([&](Plugins& plugins) {
    plugins.add<Motion>();
    plugins.add<Weather>(plugins.add<Calendar>(CalendarSettings{.hour = 0, .day_seconds = 0}),
                         climate);
    plugins.add<Particles>(define);
  }));
  const Entity leaf = game.world().spawn(Position{}, Velocity{}, Windblown{2});
  give(game, Burst{"smoke"});
  game.run(59).value();
  const Vec3 wind = to_vec3(weather_in(game).conditions.wind);
  EXPECT_TRUE(
      is_near(game.world().get<Velocity>(leaf)->xyz(), wind * (1 - std::exp(-2.0F)), 1e-3F));
  Mistakes mistakes;
  const ParticleStyles styles(define, mistakes);
  EXPECT_EQ(game.world().query<const Spray>().count(), 1U);
  game.world().query<const Spray>().each([&](const Spray& spray) {
    EXPECT_TRUE(is_near(Flight(spray, *styles.find("smoke"), 60, 1).particle(0)->place,
                        wind * (1 - (1 - std::exp(-2.0F)) / 2), 1e-3F));
  });
}

}  // namespace orrery::outdoors_test
