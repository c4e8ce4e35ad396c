// The boxes that take part in a tick, copied out of the World, with an index of their sweeps.
#pragma once

#include <orrery/ecs/query.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/collision/detail/body.hpp>
#include <orrery/plugins/motion/detail/stops.hpp>
#include <orrery/plugins/space/detail/box_index.hpp>
#include <orrery/plugins/space/detail/passage.hpp>
#include <orrery/plugins/tiles/terrain.hpp>

namespace orrery::detail::collision {

using StillBoxes = Query<const Position, const Box, Optional<const Collider>,
                         Optional<const Sensor>, Without<Velocity>>;
using MovingBoxes = Query<Position, Velocity, const Box, Optional<const Collider>,
                          Optional<const Sensor>, Optional<const Drift>, Optional<const SelfMoved>,
                          Optional<const Lagging>, Without<Dormant>>;

/// An item is a box's number in this tick. Those with no Velocity come first.
class Scene {
 public:
  struct Sensing {
    std::uint32_t entity_index;
    std::uint32_t item;
    Layers detects;
  };

  /// This is for a system of its own. One that writes Positions would unshare the pages of these
  /// from snapshots at every tick. Boxes that are not solid matter only if there are sensors.
  void load_still(const StillBoxes& still, bool any_sensors);
  /// Set the fields of the first group before.
  void load_moving(const MovingBoxes& moving);
  /// Writes the movable bodies back, in the same run of the system.
  void store() const;

  /// Whether two items reach to a common height at the end of the tick.
  [[nodiscard]] bool level(std::uint32_t a, std::uint32_t b) const {
    if ((bodies[a].traits & bodies[b].traits & Body::has_height) == 0) return true;
    return heights_[a].low < heights_[b].high && heights_[b].low < heights_[a].high;
  }
  /// When in the tick they do.
  [[nodiscard]] Passage level_during(std::uint32_t a, std::uint32_t b) const;
  [[nodiscard]] bool can_hit(std::uint32_t a, std::uint32_t b) const {
    return bodies[a].hits.meets(bodies[b].layers) && bodies[b].hits.meets(bodies[a].layers) &&
           level(a, b);
  }
  [[nodiscard]] Vec2 wrapped(Vec2 point) const {
    return unwrapped_.contains(point) ? point : space.wrapped(point);
  }
  [[nodiscard]] TileQuery terrain() const { return TileQuery(*tiles, space); }
  [[nodiscard]] bool has_scenery() const { return has_walls || has_tiles; }

  Space space;
  const SolidTiles* tiles = nullptr;
  CollisionSettings settings;
  float dt = 0;
  std::span<const EdgeStop> stops;

  Vec2 half_period;  ///< infinite on an axis that does not wrap
  Rect room;         ///< between the edges that stop, and endless elsewhere
  bool has_walls = false;
  bool has_tiles = false;
  bool has_immovables = false;
  bool threaded = false;

  std::vector<Body> bodies;    ///< may be longer than there are items
  std::vector<Extent> sweeps;  ///< around each item's whole way, before any push
  std::vector<Sensing> sensors;
  BoxIndex index;

 private:
  /// One batch of entities. A component that they lack is null.
  struct Rows {
    std::span<const Entity> entities;
    const Position* positions = nullptr;
    const Box* boxes = nullptr;
    const Collider* colliders = nullptr;
    const Velocity* velocities = nullptr;
    const Drift* drifts = nullptr;
    const Lagging* lags = nullptr;
    Position* pushed_positions = nullptr;  ///< null too if nothing may push them
    Velocity* pushed_velocities = nullptr;
    std::uint32_t first_item = 0;
  };
  struct Heights {
    float low;
    float high;
    float rise;  ///< in this tick
  };

  void measure_space();
  void make_room_for(std::size_t items);
  /// Gives the rows their items. False if they take no part.
  bool enrol(Rows& rows, std::span<const Sensor> their_sensors);
  /// True if any of them is an immovable collider.
  bool load(const Rows& rows);
  /// Gives those that an edge has stopped the way by which they came.
  void retrace_stopped(const Rows& rows);

  Rect unwrapped_;
  std::vector<Heights> heights_;
  std::vector<Rows> batches_;
  std::uint32_t item_count_ = 0;
  bool any_sensors_ = false;

  struct Still {
    Revision revision;
    std::uint32_t items = 0;
    std::size_t sensors = 0;
    bool any_collider = false;
  };
  std::optional<Still> still_;
};

}  // namespace orrery::detail::collision
