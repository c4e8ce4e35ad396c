// BodyQuery: rays, casts and overlaps against the true outlines of rigid bodies. A system takes it
// as a parameter. It shares its filter and its hits with Spatial, and finds solid Boxes too.
#pragma once

#include <orrery/plugins/bodies/body.hpp>
#include <orrery/plugins/space/spatial.hpp>

namespace orrery {
namespace detail::bodies {
struct SolidContents;
}

/// The memory behind BodyQuery. Only code outside a system needs one of its own.
class BodyIndex {
 public:
  BodyIndex();
  ~BodyIndex();

 private:
  friend class BodyQuery;
  std::unique_ptr<detail::bodies::SolidContents> contents_;
};

/// As they were when the system began. A parallel loop may use it. Ties go to the lower entity. A
/// filter's heights are depths along Z here. The land and solid tiles are not among them.
class BodyQuery {
  using Outlines = Query<const Position, const RigidBody, Optional<const Rotation>>;
  using Walls = Query<const Position, const Box, With<Collider>, Without<RigidBody>>;

 public:
  BodyQuery(const World& world, BodyIndex& index);

  [[nodiscard]] std::optional<RayHit> ray(Vec2 from, Vec2 to, const BoxFilter& filter = {}) const;
  /// The first that a piece would meet. The hit's `point` is where they would touch.
  [[nodiscard]] std::optional<RayHit> cast(const Convex& piece, Vec2 travel,
                                           const BoxFilter& filter = {}) const;
  /// In order of entity.
  [[nodiscard]] std::vector<Entity> overlapping(const Convex& piece,
                                                const BoxFilter& filter = {}) const;
  [[nodiscard]] std::vector<Entity> at(Vec2 point, const BoxFilter& filter = {}) const {
    return overlapping(Convex::circle(0, point), filter);
  }

  class Source {
   public:
    explicit Source(Access& access) : outlines_(access), walls_(access), index_(access) {}
    [[nodiscard]] BodyQuery make(const SystemRun& run) const {
      return {outlines_.make(run), walls_.make(run), *index_.make(run)};
    }

   private:
    Outlines::Source outlines_;
    Walls::Source walls_;
    Cache<BodyIndex>::Source index_;
  };

 private:
  BodyQuery(const Outlines& outlines, const Walls& walls, BodyIndex& index);

  const detail::bodies::SolidContents* contents_;
};

}  // namespace orrery
