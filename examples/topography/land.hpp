#pragma once

#include <orrery/frame/relief.hpp>
#include <orrery/game/scenes.hpp>

namespace land {
using namespace orrery;

struct Options {
  GroundStyle style = GroundStyle::textured;
  bool flat = false;
  std::string level = "cumberland.yaml";
  // How it begins.
  int month = 6;
  int day = 21;
  float hour = 8.5F;
  std::string weather;      ///< a spell; empty for the climate's own
  Vec2 look{0.64F, 0.41F};  ///< in fractions of the level
  float bearing = 315;      ///< degrees from the north
  float pitch = 20;         ///< degrees below the horizon
  float cells = 24;         ///< in view
  float lift = 1;           ///< cells from the ground up to what it looks at
  bool bare = false;        ///< with nothing over the picture
};

/// A command.
struct NextWeather {};

/// A local command.
struct SwitchProjection {
  static constexpr bool local = true;
};

Result<> add_picture(Scenes& scenes);

}  // namespace land
