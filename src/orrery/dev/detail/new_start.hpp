// Carries a change in how a stage starts into a World that is in play. It is how a new constant in
// a spawn function, a new field's first value or an edited map reach a game that goes on.
#pragma once

#include <orrery/ecs/world.hpp>

namespace orrery::dev {

/// A resource, in a World whose entities no longer all have the handles that they would start with.
struct StartingHandles {
  struct Pair {
    Entity at_start;
    Entity in_play;
  };
  std::vector<Pair> pairs;
};

/// All three have the same build's types. Wherever the two starts differ, `live` gets the new
/// value, unless play has changed the old one. Entities and components that only one start has are
/// added or removed.
void adopt_new_start(World& live, const World& old_start, const World& new_start);

}  // namespace orrery::dev
