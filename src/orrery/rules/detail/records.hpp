// What a stage with rules keeps in the World for its own use.
#pragma once

#include <vector>

#include <orrery/contracts/time.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery::detail::rules {

/// Beside Effects: none of them ends before this tick. Looking through these is quicker.
struct NextExpiry {
  Tick tick = 0;
};

/// The tick after the last in which effects were looked through.
struct NextTurn {
  Tick tick = 0;
};

struct Hosts {
  struct Host {
    Name plugin;  ///< empty for the world
    Entity entity;
  };
  std::vector<Host> all;
};

/// What tells a slip from a name whose bearer or definition has gone. Each list is sorted.
struct KnownNames {
  std::vector<Name> entities;  ///< as the stage started
  std::vector<Name> groups;
  std::vector<Name> roles;  ///< of each build that has run the stage
  std::vector<Name> plans;
};

}  // namespace orrery::detail::rules
