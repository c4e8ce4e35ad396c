// Dates, seasons, and an instant of the calendar. Hours are the site's mean solar time, with no
// zones and no summer time. The plugin that keeps the calendar is in calendar.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <orrery/contracts/site.hpp>
#include <orrery/core/math.hpp>
#include <orrery/core/result.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

inline constexpr double real_year = 365.2425;  ///< days

/// Gregorian, also before 1582.
struct Date {
  static constexpr int farthest_year = 100'000;  ///< either way

  /// Fails for a day that the month lacks.
  [[nodiscard]] Result<> check() const;
  /// Since the first of January 2000.
  [[nodiscard]] std::int64_t day_number() const;
  static Date of_day(std::int64_t number);

  int year = 2026;
  int month = 6;  ///< from 1
  int day = 21;

  friend constexpr bool operator==(Date, Date) = default;
};

/// Each is three whole months. Spring begins with March, or south of the equator with September.
enum class Season : std::uint8_t { spring, summer, autumn, winter };

/// In English, as the string table's key.
std::string_view name_of(Season season);
std::string_view name_of_month(int month);

struct Instant {
  /// In years of the real length.
  static Instant of(Date date, float hour, EarthSite site = {});

  [[nodiscard]] float hour() const;
  [[nodiscard]] Season season() const;
  /// From 0 as spring begins to 1 as winter ends.
  [[nodiscard]] float share_of_year() const;

  double days = 0;   ///< turns of the Earth, from the midnight that began 2000
  double orbit = 0;  ///< its way round the sun, in days of a real year from then
  Date date;
  EarthSite site;
};

/// The year with its fraction, as plants and walls count it.
inline double year_of(const Instant& when) { return 2000 + when.orbit / real_year; }

/// A value for each season, from spring. It is that at the season's middle, and eases between.
template <class T>
T by_season(const Instant& when, const std::array<T, 4>& values) {
  const float place = when.share_of_year() * 4 + 3.5F;
  const int before = static_cast<int>(place);
  const float share = place - static_cast<float>(before);
  return mix(values[before % 4], values[(before + 1) % 4], share * share * (3 - 2 * share));
}

extern template const Type& type_of<Date>();

}  // namespace orrery
