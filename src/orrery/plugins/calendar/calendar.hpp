// The Calendar: hours, days, seasons and years, as a function of the tick. Setting or speeding it
// is a command, so it rewinds like anything else. For the sun and the moon, see heavens.hpp.
#pragma once

#include <optional>

#include <orrery/contracts/time.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/game/plugin.hpp>
#include <orrery/plugins/calendar/instant.hpp>

namespace orrery {

/// A resource, and a level's section `calendar`. It is read once, as the stage begins.
struct CalendarSettings {
  [[nodiscard]] Result<> check() const;

  Date date;
  float hour = 12;
  float day_seconds = 1200;  ///< of play. With 0 it stands still, and below 0 it runs backwards
  /// Days in a year, from 1 to 3,650; 0 for the real number. In a short year, dates are skipped.
  float year_days = 0;
  EarthSite site{45, 0};
};

/// A resource that the Calendar keeps: `almanac->now(time).hour()`.
struct Almanac {
  /// `later` is in ticks, for a painter.
  [[nodiscard]] Instant now(Time time, float later = 0) const;
  [[nodiscard]] Instant at(double days) const;

  EarthSite site;
  Tick since = 0;
  double days_then = 0;
  double days_per_tick = 0;
  std::int64_t first_day = 0;  ///< on which `Instant::days` and `orbit` are the same
  double orbit_per_day = 1;
};

/// A command, carried out as a tick begins. What it leaves out stays as it is.
struct SetCalendar {
  std::optional<Date> date;  ///< in a short year, the day that holds it
  std::optional<float> hour;
  std::optional<float> day_seconds;
  float hours_on = 0;  ///< added last; below 0 goes back
  float years_on = 0;  ///< to the nearest day, so that the hour stays
};

// Moments, which happen to the world as a tick begins. Each says that something differs from the
// last tick, so a jump gives it once at most.

struct NewHour {
  int hour = 0;
};
struct NewDay {
  Date date;
};
struct NewSeason {
  Season season = Season::spring;
};
/// The sun's upper edge is on the horizon.
struct Sunrise {};
struct Sunset {};

/// A command for the calendar or the weather was impossible.
struct CalendarRefused {
  std::string why;
};

class Calendar : public Plugin {
 public:
  explicit Calendar(CalendarSettings settings = {}) : settings_(settings) {}
  void install(Setup& setup) override;

 private:
  CalendarSettings settings_;
};

extern template const Type& type_of<Almanac>();
extern template const Type& type_of<CalendarSettings>();
extern template const Type& type_of<SetCalendar>();

}  // namespace orrery
