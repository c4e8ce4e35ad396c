// The World's bodies and solid boxes, as a Heap.
#pragma once

#include <orrery/contracts/liquid.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/plugins/bodies/detail/heap.hpp>
#include <orrery/plugins/space/box.hpp>

namespace orrery::detail::bodies {

using Shapes = Query<const RigidBody, With<Position>, With<Rotation>, With<Velocity>, With<Spin>,
                     With<Repose>, With<Immersion>, Without<Dormant>>;
/// Those with a Collider are in the way. So are those that a controller moves, such as Walkers.
using SolidBoxes = Query<const Box, Optional<const Collider>, Optional<const SelfMoved>,
                         With<Position>, Without<RigidBody>>;

/// The cosine and sine of a Rotation about Z.
inline Vec2 turn_of(const Rotation& rotation) {
  const Quat& turn = rotation.turn;
  const Vec2 way = normalized(Vec2{turn.w * turn.w - turn.z * turn.z, 2 * turn.w * turn.z});
  return magnitude(way.x) + magnitude(way.y) > 0.5F ? way : Vec2{1, 0};
}

/// A cache.
struct Roster {
  /// Fills the Heap anew if a shape has changed.
  Result<> call(const Shapes& shapes, const SolidBoxes& boxes);
  /// The scenery's for any other entity.
  [[nodiscard]] std::uint32_t slot_of(Entity entity) const {
    const std::uint32_t slot = entity.index < slots.size() ? slots[entity.index] : 0;
    return heap.figures[slot].entity == entity ? slot : Heap::scenery_slot;
  }

  Heap heap;
  std::vector<std::uint32_t> slots;  ///< by the entity's index
  std::vector<std::uint32_t> box_slots;
  std::optional<std::pair<Revision, Revision>> revisions;
};

}  // namespace orrery::detail::bodies
