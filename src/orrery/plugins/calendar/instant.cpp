#include <orrery/plugins/calendar/instant.hpp>

#include <chrono>
#include <cmath>

namespace orrery {
namespace {

/// The calendar repeats after this many days, which keeps far years within <chrono>'s range.
constexpr std::int64_t four_centuries = 146'097;
constexpr std::chrono::sys_days first_of_2000 = std::chrono::year(2000) / 1 / 1;

std::int64_t whole_laps(std::int64_t count, std::int64_t lap) {
  return count / lap - (count % lap < 0 ? 1 : 0);
}

std::chrono::year_month_day near_2000(Date date) {
  const auto year = static_cast<int>(date.year - 400 * whole_laps(date.year - 2000, 400));
  return std::chrono::year(year) / date.month / date.day;
}

}  // namespace

Result<> Date::check() const {
  if (year < -farthest_year || year > farthest_year)
    return Error{ErrorCode::too_large, fmt::format("give a year within {} of 0.", farthest_year)};
  if (month < 1 || month > 12)
    return Error{ErrorCode::malformed, fmt::format("there is no month {}. Give 1 to 12.", month)};
  if (day >= 1 && day <= 31 && near_2000(*this).ok()) return {};
  return Error{ErrorCode::malformed,
               fmt::format("{} {} has no day {}.", name_of_month(month), year, day)};
}

std::int64_t Date::day_number() const {
  return (std::chrono::sys_days(near_2000(*this)) - first_of_2000).count() +
         four_centuries * whole_laps(year - 2000, 400);
}

Date Date::of_day(std::int64_t number) {
  const std::int64_t laps = whole_laps(number, four_centuries);
  const std::chrono::year_month_day near(first_of_2000 +
                                         std::chrono::days(number - laps * four_centuries));
  return {static_cast<int>(static_cast<int>(near.year()) + 400 * laps),
          static_cast<int>(static_cast<unsigned>(near.month())),
          static_cast<int>(static_cast<unsigned>(near.day()))};
}

std::string_view name_of(Season season) {
  constexpr std::array<std::string_view, 4> names{"Spring", "Summer", "Autumn", "Winter"};
  return names[static_cast<std::size_t>(season) % 4];
}

std::string_view name_of_month(int month) {
  constexpr std::array<std::string_view, 12> names{"January",   "February", "March",    "April",
                                                   "May",       "June",     "July",     "August",
                                                   "September", "October",  "November", "December"};
  return month >= 1 && month <= 12 ? names[month - 1] : "";
}

Instant Instant::of(Date date, float hour, EarthSite site) {
  const double days = static_cast<double>(date.day_number()) + hour / 24.0;
  return {days, days, Date::of_day(static_cast<std::int64_t>(std::floor(days))), site};
}

float Instant::hour() const {
  return lesser(static_cast<float>((days - std::floor(days)) * 24), 23.999998F);
}

Season Instant::season() const {
  return static_cast<Season>((date.month + (site.latitude < 0 ? 3 : 9)) / 3 % 4);
}

float Instant::share_of_year() const {
  constexpr double first_of_march = 60;
  const double years = (orbit - first_of_march) / real_year + (site.latitude < 0 ? 0.5 : 0);
  return clamp_number(static_cast<float>(years - std::floor(years)), 0, 0.9999999F);
}

}  // namespace orrery
