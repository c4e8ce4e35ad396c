// The Weather: keeps a stage's weather by its Calendar, tells rules of it, and provides the Air. To
// have a board's water freeze, see plugins/ice, and to draw it, plugins/sky.
#pragma once

#include <orrery/contracts/air.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/plugins/weather/climate.hpp>

namespace orrery {

/// A resource that the Weather keeps, as each tick begins: read it, and do not write it.
struct WeatherNow {
  /// Metres along an axis that the air has come, less a whole number of periods.
  [[nodiscard]] Vec2 drift_within(float period, float seconds_later = 0) const;

  Conditions conditions;
  GroundCover cover;
  float sunshine = 0;  ///< on level ground, from 0 to 1
  /// Metres that the air has come, by the seconds of play. A jump of the calendar leaves it.
  std::array<double, 2> drift{};

  // For the engine.
  /// Going back, the latest comes along and the rest are forgotten.
  std::vector<SpellOrder> orders;
  CoverMemory memory;
};

/// A command: that spell, until the next such command. An empty name hands back to the climate.
struct SetWeather {
  std::string spell;
  float seconds = 3;  ///< of play, in which it eases in
};

/// A knob: the Air drags the entity's Velocity towards its own.
struct Windblown {
  float drag = 1;  ///< each second, the difference is divided by e to this power
};

// Moments, which happen to the world. All but the first are of the ground at the climate's
// `lowest`.

struct SpellBegan {
  Name spell;
};
struct SnowSettled {};
struct SnowMelted {};
struct GroundSoaked {};
struct GroundDried {};
struct IceFormed {};
struct IceMelted {};

class Weather : public Plugin {
 public:
  explicit Weather(Calendar& /*needed*/, Climate climate = {}) : climate_(std::move(climate)) {}
  void install(Setup& setup) override;

 private:
  Climate climate_;
};

extern template const Type& type_of<SetWeather>();

}  // namespace orrery
