#pragma once

#include <orrery/frame/relief.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/plugins/board/layout.hpp>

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
  std::string weather;       ///< a spell; empty for the climate's own
  std::optional<Vec2> look;  ///< in fractions of the level; at the walkers, unless given
  float bearing = 315;       ///< degrees from the north
  float pitch = 20;          ///< degrees below the horizon
  float cells = 24;          ///< in view
  float lift = 1;            ///< cells from the ground up to what it looks at
  float trees = 120;         ///< cells from the eye to which they stand
  bool bare = false;         ///< with nothing over the picture
};

/// A command.
struct NextWeather {};

/// A local command.
struct SwitchProjection {
  static constexpr bool local = true;
};

/// Where the walkers begin.
Int2 home_in(const BoardLayout& layout, const Grid& grid);

Result<> add_picture(Scenes& scenes);

}  // namespace land
