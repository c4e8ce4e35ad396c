// Blows: lets rules hear every Blow, whoever deals it, and deal blasts. What breaks or burns reads
// the event Blow by itself, and needs none of this.
#pragma once

#include <orrery/contracts/blow.hpp>
#include <orrery/game/plugin.hpp>

namespace orrery {

/// A command: a blast at the entity, to be blamed on its shooter if it has one. It is felt in the
/// next tick. A player's does nothing if whoever is to blame is another player's.
struct Detonate {
  float radius = 3;     ///< metres
  float energy = 1000;  ///< joules
  Entity entity;
};

/// A moment: to the target of any Blow, and to each collider that a blast reaches with no wall
/// between.
struct Struck {
  Entity entity;
  Entity other;  ///< who is to blame
  Blow::Kind kind = Blow::Kind::strike;
  float energy = 0;  ///< of a blast, falling evenly to nothing at its radius
  Vec3 direction;
};

/// It works at the end of the tick, wherever it is added.
class Blows : public Plugin {
 public:
  void install(Setup& setup) override;
};

}  // namespace orrery
