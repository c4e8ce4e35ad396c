// Whose an entity is: a team, a faction or a player's colour.
#pragma once

#include <orrery/core/name.hpp>

namespace orrery {

struct OnSide {
  Name side;
};

}  // namespace orrery
