#include <orrery/plugins/tiles/detail/polygon.hpp>

#include <algorithm>
#include <array>

namespace orrery::polygons {
namespace {

using Triangle = std::array<Vec2, 3>;

Triangle corner_of(const Polygon& polygon, std::size_t at) {
  const std::size_t count = polygon.size();
  return {polygon[(at + count - 1) % count], polygon[at], polygon[(at + 1) % count]};
}

float bend_of(const Triangle& corner) {
  return cross(corner[1] - corner[0], corner[2] - corner[1]);
}

bool is_ear(const Polygon& polygon, const Triangle& corner) {
  const Vec2 a = corner[0];
  const Vec2 b = corner[1];
  const Vec2 c = corner[2];
  return bend_of(corner) > 0 && std::ranges::none_of(polygon, [&](Vec2 point) {
           return point != a && point != b && point != c && cross(b - a, point - a) >= 0 &&
                  cross(c - b, point - b) >= 0 && cross(a - c, point - c) >= 0;
         });
}

}  // namespace

Polygon tidied(Polygon polygon) {
  for (std::size_t at = 0, kept = 0; polygon.size() >= 3 && kept < polygon.size();) {
    at %= polygon.size();
    if (bend_of(corner_of(polygon, at)) == 0) {
      polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(at));
      kept = 0;
    } else {
      ++at;
      ++kept;
    }
  }
  if (polygon.size() < 3) return {};
  float area = 0;
  for (std::size_t at = 2; at < polygon.size(); ++at) {
    area += cross(polygon[at - 1] - polygon[0], polygon[at] - polygon[0]);
  }
  if (area < 0) std::ranges::reverse(polygon);
  return polygon;
}

std::vector<Polygon> convex_parts(std::span<const Vec2> polygon) {
  Polygon rest = tidied({polygon.begin(), polygon.end()});
  bool convex = !rest.empty();
  for (std::size_t at = 0; at < rest.size(); ++at) convex &= bend_of(corner_of(rest, at)) > 0;
  if (convex) return {rest};

  std::vector<Polygon> parts;
  // A polygon that crosses itself runs out of ears, and loses what is left.
  for (std::size_t at = 0, failed = 0; rest.size() >= 3 && failed < rest.size();) {
    at %= rest.size();
    const Triangle corner = corner_of(rest, at);
    const bool ear = is_ear(rest, corner);
    if (ear) parts.emplace_back(corner.begin(), corner.end());
    if (ear || bend_of(corner) == 0) {
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(at));
      failed = 0;
    } else {
      ++at;
      ++failed;
    }
  }
  return parts;
}

Polygon clipped(Polygon polygon, const Rect& box) {
  for (int side = 0; side < 4; ++side) {
    const int axis = side % 2;
    const float limit = side < 2 ? box.min[axis] : box.max[axis];
    const float inwards = side < 2 ? 1 : -1;
    Polygon kept;
    for (std::size_t at = 0; at < polygon.size(); ++at) {
      const Vec2 from = polygon[at];
      const Vec2 to = polygon[(at + 1) % polygon.size()];
      const float from_depth = (from[axis] - limit) * inwards;
      const float to_depth = (to[axis] - limit) * inwards;
      if (from_depth >= 0) kept.push_back(from);
      if (sign(from_depth) * sign(to_depth) < 0) {
        kept.push_back(mix(from, to, from_depth / (from_depth - to_depth)));
        kept.back()[axis] = limit;
      }
    }
    polygon = std::move(kept);
  }
  return polygon;
}

Rect box_around(std::span<const Vec2> points) {
  Rect box{points[0], points[0]};
  for (const Vec2 point : points) box = box.joined({point, point});
  return box;
}

}  // namespace orrery::polygons
