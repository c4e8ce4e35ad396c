// A Pen's shapes that run through depth: lines, rods and filled faces.
#include <algorithm>

#include <orrery/frame/detail/scanline.hpp>
#include <orrery/frame/pixels/detail/laying.hpp>

namespace orrery {
namespace {

/// The first pixel whose centre is at or past an edge.
int pixel_past(double edge) {
  return static_cast<int>(std::ceil(std::clamp(edge, -4e6, 4e6) - 0.5));
}

/// Cuts a line to what is before the eye. False if none is.
bool cut_at_eye(const Projection& projection, Vec3& from, Vec3& to) {
  const float first = projection.spread_at(projection.stretched(from).z) - Projection::least_spread;
  const float last = projection.spread_at(projection.stretched(to).z) - Projection::least_spread;
  if (first < 0 && last < 0) return false;
  if (first < 0 || last < 0) (first < 0 ? from : to) = mix(from, to, first / (first - last));
  return detail::is_finite_point(from + to);
}

/// The depth at a fraction of the way across the picture from one projected point to another.
float depth_between(const Projection& projection, float first, float last, float fraction) {
  if (projection.widening() == 0) return mix(first, last, fraction);
  const float near = (1 - fraction) / projection.spread_at(first);
  const float far = fraction / projection.spread_at(last);
  return (first * near + last * far) / (near + far);
}

}  // namespace

void Pen::line(Vec3 from, Vec3 to, const Brush& brush) const {
  from += offset_;
  to += offset_;
  if (!cut_at_eye(*projection_, from, to)) return;
  const Vec3 a = projection_->project(from);
  const Vec3 b = projection_->project(to);
  const Int2 start = pixel_holding(a.xy());
  const Int2 way = pixel_holding(b.xy()) - start;
  const PixelRect area =
      begin(detail::pixels_holding(lesser(a.xy(), b.xy()), greater(a.xy(), b.xy())));
  if (area.size.x == 0) return;
  const bool level = std::abs(way.x) >= std::abs(way.y);
  const int steps = std::abs(level ? way.x : way.y);
  const int count = level ? area.size.x : area.size.y;
  const int skipped = level ? area.corner.x - start.x : area.corner.y - start.y;
  const std::uint32_t surface = Texel::surface_of(facing_, finish_);
  for (int i = 0; i < count; ++i) {
    const float share =
        steps == 0 ? 0 : static_cast<float>(std::abs(skipped + i)) / static_cast<float>(steps);
    const Int2 gone = detail::nearest_pixels(to_vec2(way) * share);
    const Int2 pixel = start + (level ? Int2{skipped + i, gone.y} : Int2{gone.x, skipped + i});
    if (holds(area, pixel))
      lay(pixel, depth_between(*projection_, a.z, b.z, share), brush, facing_, surface);
  }
}

void Pen::stroke(Vec3 from, float from_radius, Vec3 to, float to_radius, const Brush& brush) const {
  Vec3 start = from + offset_;
  Vec3 end = to + offset_;
  if (!std::isfinite(from_radius + to_radius) || !cut_at_eye(*projection_, start, end)) return;
  const Vec3 a = projection_->project(start);
  const Vec3 b = projection_->project(end);
  const float a_reach = from_radius * projection_->pixels_per_metre(a.z);
  const float b_reach = to_radius * projection_->pixels_per_metre(b.z);
  if (lesser(a_reach, b_reach) < 0.75F) line(from, to, brush);
  const float reach = greater(a_reach, b_reach);
  if (reach <= 0.55F) return;
  const auto [first, size] = begin(detail::pixels_holding(
      lesser(a.xy(), b.xy()) - Vec2{reach, reach}, greater(a.xy(), b.xy()) + Vec2{reach, reach}));
  const Vec2 way = b.xy() - a.xy();
  const Vec2 along = way / greater(orrery::dot(way, way), 1e-9F);
  const Vec3 right = normalized(projection_->back()[0]);
  const Vec3 down = normalized(projection_->back()[1]);
  const Vec3 toward = cross(down, right);
  for (int y = first.y; y < first.y + size.y; ++y) {
    for (int x = first.x; x < first.x + size.x; ++x) {
      const Vec2 place = to_vec2({x, y}) + Vec2{0.5F, 0.5F} - a.xy();
      const float share = clamp(orrery::dot(place, along), 0, 1);
      const Vec2 off = place - way * share;
      const float here = mix(a_reach, b_reach, share);
      const float left = here * here - orrery::dot(off, off);
      if (!(left > 0 && here > 0.55F)) continue;
      const float bulge = square_root(left);
      const Vec3 facing = (right * off.x + down * off.y + toward * bulge) / here;
      const float depth = depth_between(*projection_, a.z, b.z, share);
      lay({x, y}, depth - bulge / projection_->pixels_per_metre(depth), brush, facing,
          Texel::surface_of(facing, finish_));
    }
  }
}

void Pen::fill(const std::array<Vec3, 3>& corners, const Brush& brush, Vec3 facing) const {
  const auto& [a, b, c] = corners;
  const auto [first, size] = begin(detail::pixels_holding(
      lesser(lesser(a.xy(), b.xy()), c.xy()), greater(greater(a.xy(), b.xy()), c.xy())));
  const double area =
      (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
  if (area == 0) return;
  // In perspective, what changes steadily across the picture is the depth over the spread.
  const auto steady = [&](float depth) { return double{depth} / projection_->spread_at(depth); };
  const double to_b = steady(b.z) - steady(a.z);
  const double to_c = steady(c.z) - steady(a.z);
  const double per_x = (to_b * (double{c.y} - a.y) - to_c * (double{b.y} - a.y)) / area;
  const double per_y = (to_c * (double{b.x} - a.x) - to_b * (double{c.x} - a.x)) / area;
  const double widening = projection_->widening();
  const std::uint32_t surface = Texel::surface_of(facing, finish_);
  for (int y = first.y; y < first.y + size.y; ++y) {
    const auto [left, right] = detail::crossings_of(corners, y);
    const double at_zero = steady(a.z) + per_y * (y + 0.5 - a.y) + per_x * (0.5 - a.x);
    const int end = std::min(pixel_past(right), first.x + size.x);
    for (int x = std::max(pixel_past(left), first.x); x < end; ++x) {
      double depth = at_zero + per_x * x;
      if (widening != 0) depth /= 1 - widening * depth;
      lay({x, y}, static_cast<float>(depth), brush, facing, surface);
    }
  }
}

void Pen::face(std::span<const Vec3> corners, const Brush& brush, const Vec3* outside) const {
  std::array<Vec3, 6> seen;
  std::size_t count = 0;
  Vec3 facing;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    Vec3 from = corners[i] + offset_;
    Vec3 to = corners[(i + 1) % corners.size()] + offset_;
    if (!detail::is_finite_point(projection_->stretched(from))) return;
    facing += cross(corners[i] - corners[0], corners[(i + 1) % corners.size()] - corners[0]);
    const Vec3 whole_end = to;
    if (!cut_at_eye(*projection_, from, to)) continue;
    seen[count++] = projection_->project(from);
    if (to != whole_end) seen[count++] = projection_->project(to);
  }
  if (count < 3) return;
  const Vec3 away = projection_->point_at(seen[0].xy(), seen[0].z + 1) -
                    projection_->point_at(seen[0].xy(), seen[0].z);
  if (outside != nullptr) facing = orrery::dot(facing, *outside) < 0 ? -facing : facing;
  if (orrery::dot(facing, away) > 0) {
    if (outside != nullptr) return;
    facing = -facing;
  }
  for (std::size_t i = 2; i < count; ++i)
    fill({seen[0], seen[i - 1], seen[i]}, brush, normalized(facing));
}

void Pen::triangle(Vec3 a, Vec3 b, Vec3 c, const Brush& brush) const {
  face(std::array{a, b, c}, brush, nullptr);
}

void Pen::quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, const Brush& brush) const {
  face(std::array{a, b, c, d}, brush, nullptr);
}

void Pen::floor(const Rect& area, float height, const Brush& brush) const {
  const auto& [low, high] = area;
  quad({low.x, height, low.y}, {high.x, height, low.y}, {high.x, height, high.y},
       {low.x, height, high.y}, brush);
}

void Pen::box(const Bounds& box, const Brush& brush) const {
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    Vec3 outside;
    outside[axis] = side % 2 == 0 ? -1 : 1;
    std::array<Vec3, 4> corners;
    for (int i = 0; i < 4; ++i) {
      corners[i][axis] = (side % 2 == 0 ? box.min : box.max)[axis];
      corners[i][(axis + 1) % 3] = (i == 1 || i == 2 ? box.max : box.min)[(axis + 1) % 3];
      corners[i][(axis + 2) % 3] = (i >= 2 ? box.max : box.min)[(axis + 2) % 3];
    }
    face(corners, brush, &outside);
  }
}

void Pen::cone(Vec3 from, float from_radius, Vec3 to, float to_radius, const Brush& brush) const {
  constexpr int sides = 24;
  const Vec3 axis = normalized(to - from);
  const Vec3 back = -axis;
  const Vec3 across =
      normalized(cross(axis, magnitude(axis.z) < 0.9F ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
  const auto spoke = [&](int side) {
    const Vec2 turn = direction(tau * static_cast<float>(side % sides) / sides);
    return across * turn.x + cross(axis, across) * turn.y;
  };
  for (int side = 0; side < sides; ++side) {
    const Vec3 one = spoke(side);
    const Vec3 next = spoke(side + 1);
    const Vec3 outside = one + next;
    const std::array wall{from + one * from_radius, from + next * from_radius,
                          to + next * to_radius, to + one * to_radius};
    face(wall, brush, &outside);
    face(std::array{from, wall[0], wall[1]}, brush, &back);
    face(std::array{to, wall[2], wall[3]}, brush, &axis);
  }
}

}  // namespace orrery
