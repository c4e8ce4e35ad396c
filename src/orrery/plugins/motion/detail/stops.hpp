// The boxes that an edge stopped in this tick, whose Velocity no longer tells how they came.
#pragma once

#include <vector>

#include <orrery/core/vector.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery::detail {

struct EdgeStop {
  Entity entity;
  Vec2 travel;
};

/// A Cache, which Motion writes anew at each tick.
struct EdgeStops {
  std::vector<EdgeStop> boxes;  ///< in order of entity
};

}  // namespace orrery::detail
