#include <orrery/plugins/bodies/outline.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace orrery {
namespace {

/// Sums about the origin.
struct PlaneSums {
  void add(float part, Vec2 center, float own_second) {
    area += part;
    first += center * part;
    second += own_second + part * dot(center, center);
  }
  void add_triangle(Vec2 a, Vec2 b, Vec2 c) {
    const float part = cross(b - a, c - a) / 2;
    add(part, (a + b + c) / 3,
        part * (dot(a - b, a - b) + dot(b - c, b - c) + dot(c - a, c - a)) / 36);
  }
  /// Of a disc, from the direction `from` anticlockwise through that angle.
  void add_sector(Vec2 apex, float radius, Vec2 from, Vec2 to, float angle) {
    const float part = angle * radius * radius / 2;
    const Vec2 moment = perpendicular(from - to) * (radius * radius * radius / 3);
    area += part;
    first += apex * part + moment;
    second += part * (radius * radius / 2 + dot(apex, apex)) + 2 * dot(apex, moment);
  }

  float area = 0;
  Vec2 first;
  float second = 0;
};

void add_piece(PlaneSums& sums, const Convex& piece, Vec2 origin) {
  const std::size_t count = piece.corners.size();
  const float radius = piece.radius;
  const auto corner = [&](std::size_t i) { return piece.corners[i % count] - origin; };
  const auto outwards = [&](std::size_t i) {
    return perpendicular(normalized(corner(i) - corner(i + 1)));
  };
  if (count == 1) return sums.add_sector(corner(0), radius, {}, {}, tau);
  for (std::size_t i = 0; i < count; ++i) {
    if (i >= 2) sums.add_triangle(corner(0), corner(i - 1), corner(i));
    if (radius == 0) continue;
    const Vec2 out = outwards(i);
    const Vec2 next = outwards(i + 1);
    const float side = length(corner(i + 1) - corner(i));
    sums.add(side * radius, (corner(i) + corner(i + 1) + out * radius) / 2,
             side * radius * (side * side + radius * radius) / 12);
    sums.add_sector(corner(i + 1), radius, out, next,
                    atan2(magnitude(cross(out, next)), dot(out, next)));
  }
}

std::vector<Vec2> hull_of(std::vector<Vec2> points) {
  std::erase_if(points, [](Vec2 p) { return !(magnitude(p.x) + magnitude(p.y) < 1e9F); });
  std::ranges::sort(points, {}, [](Vec2 p) { return std::pair(p.x, p.y); });
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 3) return points;
  std::vector<Vec2> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t base = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= base + 2 &&
             cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

}  // namespace

Convex Convex::circle(float radius, Vec2 center) { return {{center}, radius}; }

Convex Convex::capsule(Vec2 from, Vec2 to, float radius) {
  return length(to - from) < 1e-4F ? circle(radius, from) : Convex{{from, to}, radius};
}

Convex Convex::box(Vec2 size, Vec2 center) {
  const Rect rect = Rect::around(center, size);
  return {{rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}}};
}

Convex Convex::around(std::span<const Vec2> points, float radius) {
  std::vector<Vec2> hull = hull_of({points.begin(), points.end()});
  while (hull.size() > 3) {
    std::size_t least = 0;
    float least_area = 1e30F;
    float least_turn = 1;
    for (std::size_t i = 0; i < hull.size(); ++i) {
      const Vec2 in = hull[i] - hull[(i + hull.size() - 1) % hull.size()];
      const Vec2 out = hull[(i + 1) % hull.size()] - hull[i];
      if (!(cross(in, out) < least_area)) continue;
      least = i;
      least_area = cross(in, out);
      least_turn = lesser(least_area / length(in + out), lesser(length(in), length(out)));
    }
    // What rounding alone has made a corner goes too.
    if (hull.size() <= most_corners && least_turn > 2e-4F) break;
    hull.erase(hull.begin() + static_cast<std::ptrdiff_t>(least));
  }
  Convex piece{.radius = radius};
  for (const Vec2 corner : hull) piece.corners.push_back(corner);
  return piece;
}

Result<> Convex::check() const {
  const auto wrong = [](std::string why) { return Error{ErrorCode::malformed, std::move(why)}; };
  const std::size_t count = corners.size();
  if (count == 0 || count > most_corners)
    return wrong(fmt::format("give a piece from 1 to {} `corners`, not {}.", most_corners, count));
  if (!(radius >= (count < 3 ? 1e-4F : 0) && radius < 1e6F))
    return wrong("give a `radius` below a million metres, and above 0 for a circle or a capsule.");
  for (std::size_t i = 0; i < count; ++i) {
    if (!(length(corners[i]) < 1e6F)) return wrong("keep `corners` within a million metres.");
    const Vec2 side = corners[(i + 1) % count] - corners[i];
    if (count > 1 && !(length(side) >= 1e-4F)) return wrong("two `corners` are the same.");
    for (std::size_t other = 2; other < count; ++other) {
      if (!(cross(side, corners[(i + other) % count] - corners[i]) > 0))
        return wrong("`corners` must be convex and run anticlockwise. Convex::around sees to it.");
    }
  }
  return {};
}

PlaneFigures figures_of(std::span<const Convex> pieces) {
  if (pieces.empty() || pieces[0].corners.empty()) return {};
  // From the middle of the first piece, so that one that is symmetrical balances exactly.
  Rect box{pieces[0].corners[0], pieces[0].corners[0]};
  for (const Vec2 corner : pieces[0].corners) box = box.joined({corner, corner});
  PlaneSums sums;
  for (const Convex& piece : pieces) add_piece(sums, piece, box.center());
  if (!(sums.area > 0)) return {};
  const Vec2 off = sums.first / sums.area;
  return {sums.area, box.center() + off, sums.second / sums.area - dot(off, off)};
}

}  // namespace orrery
