// Platforms: boxes that walkers stand on and ride. One moves by its Velocity or along a
// PlatformRoute.
#pragma once

#include <vector>

#include <orrery/core/vector.hpp>

namespace orrery {

/// With a Position and a Box. To ordinary movers it is solid only if it has a Collider too.
struct Platform {
  bool one_way = true;  ///< false also blocks and pushes from the sides and from below
};

/// Moves any entity there and back along a line of points, gently at the ends. Its place is a
/// function of the tick alone.
struct PlatformRoute {
  std::vector<Vec2> points;
  float speed = 2;     ///< metres a second, on average while it moves
  float pause = 0.5F;  ///< seconds at each end
  float delay = 0;     ///< seconds by which it lags; at 0 the game begins with its first pause

  [[nodiscard]] Vec2 at(double seconds) const;
};

}  // namespace orrery
