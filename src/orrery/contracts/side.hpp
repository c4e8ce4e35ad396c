// Whose an entity is: a team or a faction, and a player.
#pragma once

#include <orrery/core/name.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

struct OnSide {
  Name side;
};

/// By the name that the stage's `players` section gives. Without it, an entity is of all the
/// players on its side.
struct OwnedBy {
  Name player;
};

extern template const Type& type_of<OnSide>();
extern template const Type& type_of<OwnedBy>();

}  // namespace orrery
