// Spatial: finds boxes by region, ray or distance. A system takes it as a parameter, with no plugin
// to add. It knows entities with a Position and a Box, and not solid tiles.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include <orrery/contracts/space.hpp>
#include <orrery/ecs/parameters.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/plugins/space/box.hpp>

namespace orrery {

/// Which boxes a query may find.
struct BoxFilter {
  static constexpr float endless = std::numeric_limits<float>::infinity();

  Layers layers = Layers::all;
  Entity except;       ///< usually the one that asks
  bool solid = false;  ///< only those with a Collider
  /// Only those that reach between these heights.
  float lowest = -endless;
  float highest = endless;
};

struct FoundBox {
  Entity entity;
  Rect rect;  ///< across a wrapping seam, the copy on the side of the query
  Layers layers;
  float distance = 0;  ///< from the query's point to the nearest point of the box; 0 for a region
};

struct RayHit {
  Entity entity;
  float fraction = 0;  ///< of the way; 0 if it began inside
  Vec2 point;          ///< where the ray, or the centre of the swept box, then is; not wrapped
  Vec2 normal;         ///< of the face that it met; zero if it began inside
};

namespace detail {
struct SpatialContents;
}

/// The memory behind Spatial. Only code outside a system needs one of its own.
class SpatialIndex {
 public:
  SpatialIndex();
  ~SpatialIndex();

 private:
  friend class Spatial;
  std::unique_ptr<detail::SpatialContents> contents_;
};

/// The boxes as they were when the system began. Queries reach across wrapping edges, find each
/// entity once, and may be made from a parallel loop. Ties go to the lower entity.
class Spatial {
  using Boxes = Query<const Position, const Box, Optional<const Collider>>;

 public:
  /// Outside a system. Keep the index from call to call, and it is rebuilt only after a change.
  Spatial(const World& world, SpatialIndex& index);

  /// The boxes that overlap a region, in order of entity. Touching is not overlapping.
  [[nodiscard]] std::vector<FoundBox> region(const Rect& rect, const BoxFilter& filter = {}) const;
  /// The boxes at most `radius` from a point, nearest first.
  [[nodiscard]] std::vector<FoundBox> around(Vec2 point, float radius,
                                             const BoxFilter& filter = {}) const;
  // The same into a vector, which they clear first: keep it in a Cache, and nothing is allocated.
  void region(const Rect& rect, const BoxFilter& filter, std::vector<FoundBox>& found) const;
  void around(Vec2 point, float radius, const BoxFilter& filter,
              std::vector<FoundBox>& found) const;

  [[nodiscard]] std::optional<FoundBox> nearest(Vec2 point, const BoxFilter& filter = {},
                                                float within = BoxFilter::endless) const;

  /// The first box on the straight way between two points. Running along a face is not a hit.
  [[nodiscard]] std::optional<RayHit> ray(Vec2 from, Vec2 to, const BoxFilter& filter = {}) const;
  /// Every box on that way, in the order that they are met.
  [[nodiscard]] std::vector<RayHit> ray_all(Vec2 from, Vec2 to, const BoxFilter& filter = {}) const;
  /// The first box that `rect` would run into if it moved by `travel`.
  [[nodiscard]] std::optional<RayHit> sweep(const Rect& rect, Vec2 travel,
                                            const BoxFilter& filter = {}) const;

  class Source {
   public:
    explicit Source(Access& access);
    [[nodiscard]] Spatial make(const SystemRun& run) const;

   private:
    Boxes::Source boxes_;
    Resource<const Space>::Source space_;
    Cache<SpatialIndex>::Source index_;
  };

 private:
  Spatial(const Boxes& boxes, const Space& space, SpatialIndex& index);

  const detail::SpatialContents* contents_;
};

}  // namespace orrery
