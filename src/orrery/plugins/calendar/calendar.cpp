#include <orrery/plugins/calendar/calendar.hpp>

#include <cmath>

#include <orrery/codec/node.hpp>
#include <orrery/plugins/calendar/heavens.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace detail {

/// A resource: what the rules last heard.
struct CalendarTold {
  bool begun = false;
  std::int64_t hour = 0;  ///< counted like `Instant::days`
  Season season = Season::spring;
  bool sun_is_up = false;
};

}  // namespace detail

namespace {

constexpr double farthest_day = Date::farthest_year * real_year;

double within_calendar(double days) {
  return days > -farthest_day ? std::min(days, farthest_day) : -farthest_day;
}

Result<> check_pace(float hour, float day_seconds) {
  if (!(hour >= 0 && hour <= 24))
    return Error{ErrorCode::malformed, "give an `hour` from 0 to 24."};
  if (day_seconds == 0 || (magnitude(day_seconds) >= 0.01F && magnitude(day_seconds) <= 1e9F))
    return {};
  return Error{ErrorCode::malformed,
               "give `day_seconds` from 0.01 to a billion, or 0 to stop the calendar."};
}

double days_a_tick_for(float day_seconds, Time time) {
  return day_seconds == 0 ? 0 : 1 / (double{day_seconds} * time.rate);
}

detail::CalendarTold state_at(const Instant& when) {
  constexpr float sine_at_sunrise = -0.0145F;  // the sun's radius, and the air's bending
  return {true, static_cast<std::int64_t>(std::floor(when.days * 24 + 1e-7)), when.season(),
          toward_sun(when).z > sine_at_sunrise};
}

Result<> begin_calendar(Time time, Resource<const CalendarSettings> settings,
                        Resource<Almanac> almanac, Resource<detail::CalendarTold> told) {
  if (told->begun) return {};
  ORRERY_TRY(settings->check());
  *almanac = {settings->site,
              time.tick,
              Instant::of(settings->date, settings->hour).days,
              days_a_tick_for(settings->day_seconds, time),
              settings->date.day_number(),
              settings->year_days == 0 ? 1 : real_year / settings->year_days};
  *told = state_at(almanac->now(time));
  return {};
}

Result<> obey(const SetCalendar& order, Time time, Almanac& almanac) {
  if (order.date) ORRERY_TRY(order.date->check());
  ORRERY_TRY(check_pace(order.hour.value_or(0), order.day_seconds.value_or(0)));
  if (!(magnitude(order.hours_on) + magnitude(order.years_on) < 1e9F))
    return Error{ErrorCode::malformed, "give `hours_on` and `years_on` below a billion."};
  const double now = almanac.now(time).days;
  double day = std::floor(now);
  const double part = order.hour ? *order.hour / 24.0 : now - day;
  if (order.date) {
    const auto apart = static_cast<double>(order.date->day_number() - almanac.first_day);
    day = static_cast<double>(almanac.first_day) + std::floor(apart / almanac.orbit_per_day);
    // That day began before the date, unless exactly on it. The next may have the date itself.
    if (almanac.at(day).date != *order.date && almanac.at(day + 1).date == *order.date) ++day;
  }
  day += std::floor(order.years_on * real_year / almanac.orbit_per_day + 0.5);
  almanac.days_then = within_calendar(day + part + order.hours_on / 24.0);
  almanac.since = time.tick;
  if (order.day_seconds) almanac.days_per_tick = days_a_tick_for(*order.day_seconds, time);
  return {};
}

void set_calendar(Time time, Commands<SetCalendar> orders, Resource<Almanac> almanac,
                  Notice<CalendarRefused> refused) {
  for (const auto& [order, player] : orders) {
    if (const Result<> done = obey(order, time, *almanac); !done)
      refused.on_return({done.error().message});
  }
}

void tell_the_time(Time time, Resource<const Almanac> almanac, Resource<detail::CalendarTold> told,
                   Notice<NewHour> hours, Notice<NewDay> days, Notice<NewSeason> seasons,
                   Notice<Sunrise> sunrise, Notice<Sunset> sunset) {
  const detail::CalendarTold now = state_at(almanac->now(time));
  const detail::CalendarTold before = std::exchange(*told, now);
  const auto hour_of = [](std::int64_t count) { return static_cast<int>((count % 24 + 24) % 24); };
  if (now.season != before.season) seasons({now.season});
  if (now.hour - hour_of(now.hour) != before.hour - hour_of(before.hour))
    days({almanac->at((static_cast<double>(now.hour) + 0.5) / 24).date});
  if (now.hour != before.hour) hours({hour_of(now.hour)});
  if (now.sun_is_up != before.sun_is_up) now.sun_is_up ? sunrise({}) : sunset({});
}

}  // namespace

Result<> CalendarSettings::check() const {
  ORRERY_TRY(date.check());
  ORRERY_TRY(check_pace(hour, day_seconds));
  if (year_days != 0 && !(year_days >= 1 && year_days <= 3650))
    return Error{ErrorCode::malformed, "give `year_days` from 1 to 3650, or 0 for real years."};
  if (std::abs(site.latitude) <= 90 && std::abs(site.longitude) <= 180) return {};
  return Error{ErrorCode::malformed,
               "give a latitude within 90 degrees of 0, and a longitude within 180."};
}

Instant Almanac::now(Time time, float later) const {
  const auto ticks = static_cast<double>(static_cast<std::int64_t>(time.tick - since));
  return at(days_then + (ticks + later) * days_per_tick);
}

Instant Almanac::at(double days) const {
  const auto orbit_at = [&](double count) {
    const auto first = static_cast<double>(first_day);
    return within_calendar(first + (count - first) * orbit_per_day);
  };
  days = within_calendar(days);
  return {days, orbit_at(days),
          Date::of_day(static_cast<std::int64_t>(std::floor(orbit_at(std::floor(days))))), site};
}

void Calendar::install(Setup& setup) {
  setup.world().set_resource(settings_);
  setup.kinds().section<CalendarSettings>(
      "calendar", [](const CalendarSettings& given, const Node& node) {
        const Result<> sound = given.check();
        return sound ? std::vector<Error>() : std::vector{node.error(sound.error().message)};
      });
  setup.on_entry({"begin the calendar", begin_calendar});
  setup.add(during(Phase::pre_update, System("set the calendar", set_calendar)));
  setup.add(during(Phase::pre_update, System("tell the time", tell_the_time)));
}

}  // namespace orrery
