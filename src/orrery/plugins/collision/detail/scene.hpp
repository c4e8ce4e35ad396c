// The boxes that take part in a tick: where their components are, and an index of their sweeps.
#pragma once

#include <orrery/ecs/query.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/space/detail/box_index.hpp>
#include <orrery/plugins/tiles/terrain.hpp>

namespace orrery::detail::collision {

using StillBoxes = Query<const Position, const Box, Optional<const Collider>,
                         Optional<const Sensor>, Without<Velocity>>;
using MovingBoxes = Query<Position, Velocity, const Box, Optional<const Collider>,
                          Optional<const Sensor>, Optional<const Drift>, Optional<const SelfMoved>>;

/// One batch of entities. A component that they lack is null.
struct Rows {
  const Entity* entities = nullptr;
  Position* positions = nullptr;
  const Box* boxes = nullptr;
  const Collider* colliders = nullptr;
  const Sensor* sensors = nullptr;
  Velocity* velocities = nullptr;
  const Drift* drifts = nullptr;
  bool pushable = false;  ///< those of them that have a mass
  std::uint32_t size = 0;
  std::uint32_t first_item = 0;

  [[nodiscard]] Vec2 travel(std::uint32_t row, float dt) const {
    if (velocities == nullptr) return {};
    const Vec2 own = velocities[row].xy() * dt;
    return drifts != nullptr ? own + drifts[row].velocity * dt : own;
  }
};

/// One entity of a batch.
struct Member {
  const Rows& rows;
  std::uint32_t row;

  [[nodiscard]] Entity entity() const { return rows.entities[row]; }
  [[nodiscard]] Position& position() const { return rows.positions[row]; }
  [[nodiscard]] const Box& box() const { return rows.boxes[row]; }
  [[nodiscard]] const Collider& collider() const { return rows.colliders[row]; }
  [[nodiscard]] bool movable() const {
    return rows.pushable && collider().mass > 0 && collider().mass < Extent::farthest;
  }
};

inline bool share_a_height(Member a, Member b) {
  if (!(a.box().height > 0 && b.box().height > 0)) return true;
  return 2 * magnitude(a.position().z - b.position().z) < a.box().height + b.box().height;
}

/// Both have a Collider.
inline bool can_hit(Member a, Member b) {
  return a.collider().hits.meets(b.box().layers) && b.collider().hits.meets(a.box().layers) &&
         share_a_height(a, b);
}

/// Metres. Two boxes whose gap or overlap is within the sum of theirs are touching.
inline Vec2 slop_of(Vec2 position, Vec2 half, Vec2 travel) {
  const float own = 0.001F * lesser(lesser(half.x, half.y), 0.5F);
  const Vec2 reach{magnitude(position.x) + magnitude(travel.x),
                   magnitude(position.y) + magnitude(travel.y)};
  return Vec2{own, own} + (reach + half) * 0x1p-22F;
}

/// Copies of the boxes with no Velocity. Collision writes Positions, so reading these in the same
/// system would unshare their pages from snapshots at every tick.
class StillCopies {
 public:
  void refresh(const StillBoxes& still);

 private:
  friend class Scene;
  struct Copy {
    std::vector<Entity> entities;
    std::vector<Position> positions;
    std::vector<Box> boxes;
    std::vector<Collider> colliders;
    std::vector<Sensor> sensors;
  };
  std::optional<Revision> revision_;
  std::vector<Copy> batches_;
};

/// An item is a box's number in this tick.
class Scene {
 public:
  /// Set the fields of the first group before. The result lasts until the system returns.
  void gather(StillCopies& still, const MovingBoxes& moving);

  [[nodiscard]] Member member(std::uint32_t item) const {
    const Rows& rows = batches[batch_of_[item]];
    return {rows, item - rows.first_item};
  }
  /// The shortest way between two points.
  [[nodiscard]] Vec2 offset(Vec2 from, Vec2 to) const {
    const Vec2 way = to - from;
    if (magnitude(way.x) <= half_period.x && magnitude(way.y) <= half_period.y) return way;
    return space.offset(from, to);
  }
  [[nodiscard]] Vec2 wrapped(Vec2 point) const {
    return space.bounds().contains(point) ? point : space.wrapped(point);
  }
  [[nodiscard]] Terrain terrain() const { return Terrain(*tiles, space); }

  Space space;
  const SolidTiles* tiles = nullptr;
  CollisionSettings settings;
  float dt = 0;

  Vec2 half_period;  ///< infinite on an axis that does not wrap
  Rect room;         ///< between the edges that stop, and endless elsewhere
  bool has_walls = false;
  bool has_tiles = false;
  bool has_immovables = false;
  std::uint32_t sensor_count = 0;
  bool threaded = false;

  std::uint32_t item_count = 0;
  std::vector<Rows> batches;
  std::vector<Extent> sweeps;  ///< around each item's whole way, before any push
  std::vector<Vec2> travels;   ///< of each item, pushes included; kept only if there are sensors
  BoxIndex index;

 private:
  void list_batches(StillCopies& still, const MovingBoxes& moving);
  void sweep_batch(std::uint32_t batch);

  std::vector<std::uint32_t> batch_of_;
};

}  // namespace orrery::detail::collision
