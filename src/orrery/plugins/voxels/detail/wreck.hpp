// One model as it is changed in a tick, and the pieces that come of it.
#pragma once

#include <orrery/contracts/liquid.hpp>
#include <orrery/ecs/spawner.hpp>
#include <orrery/plugins/decals/decals.hpp>
#include <orrery/plugins/voxels/detail/damage.hpp>
#include <orrery/plugins/voxels/detail/fuel.hpp>
#include <orrery/plugins/voxels/voxels.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail {

/// Gives an entity the body, the Fuel and the nail's joint that go with its model.
void embody(const Changes& changes, Entity entity, VoxelModel model, RigidBody like, Fuel fuel,
            const Axes& axes);

struct Wreck {
  Entity entity;
  VoxelModel model;
  VoxelDamage damage;
  const RigidBody& body;
  const Fuel& fuel;
  Axes axes;
  Rotation rotation;
  Vec3 velocity;
  float spin = 0;
  bool has_joint = false;  ///< or else its one nail has been torn out
  Vec3 scatter_from;       ///< in its own axes
};

struct Wreckage {
  /// Makes entities and crumbs of its parts. The largest stays what it was.
  void settle(Wreck& wreck) const;

  Time time;
  const Spawner& spawner;
  Debris& debris;
  const Emit<Inflow>& inflows;
  const Notice<PieceCameOff>& came_off;
  const Notice<CrumbledAway>& crumbled_away;
};

/// A quarter turn about X, after which what was thin along Z is thin along Y.
void lay_flat(Wreck& wreck, const Changes& changes);

}  // namespace orrery::detail
