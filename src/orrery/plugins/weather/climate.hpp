// A climate, and the weather that follows from it, a seed and the calendar. All of it is a function
// of those, so any day can be asked for. The plugin that keeps it for a stage is in weather.hpp.
#pragma once

#include <map>
#include <span>

#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/plugins/calendar/calendar.hpp>

namespace orrery {

/// One sort of weather. The first three are from 0 to 1.
struct WeatherSpell {
  float clouds = 0;
  float falls = 0;  ///< rain, or snow where it freezes
  float fog = 0;
  float wind = 1;        ///< times the prevailing one
  float warmth = 0;      ///< degrees that it adds
  float warmest = 1000;  ///< degrees that it never exceeds
  /// How often it comes beside the others, in spring, summer, autumn and winter.
  std::array<float, 4> chances{1, 1, 1, 1};
};

/// clear, fair, overcast, fog, rain and storm; and snow, which comes only when it is ordered.
std::map<std::string, WeatherSpell> standard_spells();

/// A resource, and a level's section `climate`. Temperatures are in degrees Celsius.
struct Climate {
  [[nodiscard]] Result<> check() const;
  /// Makes that the only spell that comes by itself. An empty name changes nothing.
  Result<> keep_to(const std::string& spell);

  float mean = 9;           ///< over the year, at `lowest`
  float yearly_swing = 11;  ///< either way
  float daily_swing = 5;
  float lapse = 0.0065F;  ///< colder for each metre up
  /// The heights between which snow and ice are worked out, in metres.
  float lowest = 0;
  float highest = 2100;

  Vec2 wind{3, 1};  ///< the prevailing one: metres a second towards the east and the north
  float gustiness = 0.6F;
  float gust_size = 30;    ///< metres
  float shelter = 12;      ///< metres downwind to which a wall shelters
  bool side_view = false;  ///< Y is up and Z is north
  float spell_hours = 9;
  std::map<std::string, WeatherSpell> spells = standard_spells();
};

/// The weather at one time, at the climate's `lowest`. Between two spells, all of it eases.
struct Conditions {
  /// The share of what falls that is snow, that many degrees colder.
  [[nodiscard]] float frozen_share(float colder = 0) const {
    return clamp((2 + colder - temperature) / 2, 0, 1);
  }

  Name spell;
  float clouds = 0;
  float falls = 0;
  float fog = 0;
  float temperature = 15;
  Vec2 wind;  ///< without gusts
};

/// What the weather has left, at even steps from the climate's `lowest` to its `highest`.
struct GroundCover {
  static constexpr float lying_snow = 0.02F;  ///< metres that count
  static constexpr float bearing_ice = 0.03F;
  using Bands = std::array<float, 8>;

  [[nodiscard]] float snow_at(float height, const Climate& climate) const;
  [[nodiscard]] float ice_at(float height, const Climate& climate) const;

  Bands snow{};       ///< metres
  Bands ice{};        ///< on still water
  float wetness = 0;  ///< from 0 to 1
};

/// From then on, that spell holds. With no name, the climate has its way again.
struct SpellOrder {
  double days = 0;    ///< as `Instant::days`
  double easing = 0;  ///< days
  Name spell;
};

/// The cover at a whole hour, from which a later one is quickly had.
struct CoverMemory {
  std::optional<std::int64_t> hour;
  GroundCover cover;
};

/// It refers to all that it is given. The orders are in order of time.
struct Forecast {
  [[nodiscard]] Conditions at(double days) const;
  /// It adds up the weather hour by hour, from before the last midsummer or from the memory.
  [[nodiscard]] GroundCover cover_at(double days, CoverMemory& memory) const;

  const Climate& climate;
  const Almanac& almanac;
  std::uint64_t seed = 0;
  std::span<const SpellOrder> orders;
};

extern template const Type& type_of<Climate>();
extern template const Type& type_of<WeatherSpell>();

}  // namespace orrery
