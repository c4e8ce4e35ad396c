// Cutting polygons into the convex pieces that cells hold.
#pragma once

#include <span>
#include <vector>

#include <orrery/core/vector.hpp>

namespace orrery::polygons {

using Polygon = std::vector<Vec2>;

/// Anticlockwise, without corners that repeat or lie on a straight edge. Empty if it has no area.
Polygon tidied(Polygon polygon);
/// The polygon itself if it is convex, and otherwise triangles.
std::vector<Polygon> convex_parts(std::span<const Vec2> polygon);
/// The part of a convex polygon that lies within a box.
Polygon clipped(Polygon polygon, const Rect& box);
Rect box_around(std::span<const Vec2> points);

}  // namespace orrery::polygons
