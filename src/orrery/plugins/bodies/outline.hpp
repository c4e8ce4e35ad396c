// The shape of a rigid body in the plane: one convex piece, or several.
#pragma once

#include <span>

#include <orrery/core/result.hpp>
#include <orrery/core/small_list.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// All that is within `radius` of a point, a line or a polygon.
struct Convex {
  static constexpr std::size_t most_corners = 8;

  static Convex circle(float radius, Vec2 center = {});
  static Convex capsule(Vec2 from, Vec2 to, float radius);
  static Convex box(Vec2 size, Vec2 center = {});
  /// The hull of any points. Of more than `most_corners`, those that add the least area go.
  static Convex around(std::span<const Vec2> points, float radius = 0);

  [[nodiscard]] Result<> check() const;
  friend bool operator==(const Convex&, const Convex&) = default;

  SmallList<Vec2, most_corners> corners;  ///< anticlockwise
  float radius = 0;
};

struct PlaneFigures {
  float area = 0;
  Vec2 centroid;
  float gyration = 0;  ///< the mean square of the distance from the centroid
};

/// Pieces that overlap count twice.
PlaneFigures figures_of(std::span<const Convex> pieces);

extern template const Type& type_of<Convex>();

}  // namespace orrery
