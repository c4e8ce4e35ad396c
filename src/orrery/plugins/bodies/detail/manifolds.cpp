// The points at which two pieces touch, or are about to.
#include <bit>

#include <orrery/plugins/bodies/detail/placed.hpp>

namespace orrery::detail::bodies {
namespace {

[[gnu::always_inline]] inline bool meet_balls(Vec2 a, float a_radius, Vec2 b, float b_radius,
                                              float within, Manifold& found) {
  const Vec2 way = b - a;
  const float reach = a_radius + b_radius + within;
  if (dot(way, way) > reach * reach) return false;
  const float apart = length(way);
  const float gap = apart - a_radius - b_radius;
  found.normal = apart > 1e-9F ? way * (1 / apart) : Vec2{0, 1};
  found.count = 1;
  found.points[0] = {a + found.normal * (a_radius + gap / 2), gap, 0};
  return true;
}

struct Side {
  float gap = -1e30F;
  std::uint32_t index = 0;
};

/// The side of `a` that `b` is farthest before.
Side farthest_side(const Placed& a, const Placed& b) {
  Side best;
  for (std::uint32_t i = 0; i < a.count; ++i) {
    const Corner& side = a.corners[i];
    float gap = 1e30F;
    for (const Corner& other : b.all()) gap = lesser(gap, dot(side.out, other.at - side.at));
    best.index = gap > best.gap ? i : best.index;
    best.gap = greater(best.gap, gap);
  }
  return best;
}

/// The same for two pieces of four corners, with a side in each lane.
[[gnu::always_inline]] inline Side farthest_of_four(const Corner* a, const Corner* b) {
  using Four = float __attribute__((vector_size(16)));
  const auto row = [&](int i) { return std::bit_cast<Four>(a[i]); };
  const Four near_at = __builtin_shufflevector(row(0), row(1), 0, 4, 1, 5);
  const Four far_at = __builtin_shufflevector(row(2), row(3), 0, 4, 1, 5);
  const Four near_out = __builtin_shufflevector(row(0), row(1), 2, 6, 3, 7);
  const Four far_out = __builtin_shufflevector(row(2), row(3), 2, 6, 3, 7);
  const auto gaps_to = [&](Vec2 point) {
    return (point.x - __builtin_shufflevector(near_at, far_at, 0, 1, 4, 5)) *
               __builtin_shufflevector(near_out, far_out, 0, 1, 4, 5) +
           (point.y - __builtin_shufflevector(near_at, far_at, 2, 3, 6, 7)) *
               __builtin_shufflevector(near_out, far_out, 2, 3, 6, 7);
  };
  const auto least = [](Four x, Four y) { return y < x ? y : x; };
  const Four gaps =
      least(least(gaps_to(b[0].at), gaps_to(b[1].at)), least(gaps_to(b[2].at), gaps_to(b[3].at)));
  const Side low{greater(gaps[0], gaps[1]), gaps[1] > gaps[0] ? 1U : 0U};
  const Side high{greater(gaps[2], gaps[3]), gaps[3] > gaps[2] ? 3U : 2U};
  return {greater(low.gap, high.gap), high.gap > low.gap ? high.index : low.index};
}

bool meet_ball(const Placed& a, const Placed& ball, float within, Manifold& found) {
  const Vec2 center = ball.corners[0].at;
  const Side side = farthest_side(a, ball);
  const float gap = side.gap - a.radius - ball.radius;
  if (gap > within) return false;
  const Corner& from = a.corners[side.index];
  const Vec2 to = a.after(side.index).at;
  if (side.gap > 0 || a.count == 2) {
    const bool is_before = dot(center - from.at, to - from.at) < 0;
    if (is_before || dot(center - to, to - from.at) > 0) {
      found.bend = a.radius + ball.radius;
      return meet_balls(is_before ? from.at : to, a.radius, center, ball.radius, within, found);
    }
  }
  found.normal = from.out;
  found.count = 1;
  found.points[0] = {center - from.out * (ball.radius + gap / 2), gap, 0};
  return true;
}

/// The side of `b` that faces a side of `a`, cut to that side's length.
[[gnu::always_inline]] inline bool meet_side(const Placed& a, Side side, const Placed& b,
                                             float within, Manifold& found) {
  const Corner& base = a.corners[side.index];
  const Vec2 along = perpendicular(base.out);
  const float span = dot(a.after(side.index).at - base.at, along);
  std::uint32_t facing = 0;
  float most_opposed = dot(b.corners[0].out, base.out);
  for (std::uint32_t i = 1; i < b.count; ++i) {
    const float opposed = dot(b.corners[i].out, base.out);
    facing = opposed < most_opposed ? i : facing;
    most_opposed = lesser(most_opposed, opposed);
  }
  // In the side's own axes: along it, and out of it.
  const auto own = [&](Vec2 point) {
    return Vec2{dot(point - base.at, along), dot(point - base.at, base.out)};
  };
  const Vec2 low = own(b.after(facing).at);
  const Vec2 high = own(b.corners[facing].at);
  const float from = greater(low.x, 0);
  const float to = lesser(high.x, span);
  const float radii = a.radius + b.radius;
  const auto is_past_an_end = [&] {
    const float nearer = low.y < high.y ? low.x : high.x;
    return nearer < 0 || nearer > span;
  };
  if (radii > 0 && (to < from || (is_past_an_end() && side.gap > 0))) {
    const Nearest near = nearest_of(a, b);
    if (near.normal != Vec2{} && (to < from || dot(near.normal, base.out) < 0.995F)) {
      found.normal = near.normal;
      found.count = 1;
      found.points[0] = {near.on_a + near.normal * (near.gap / 2), near.gap, 0xffff};
      return near.gap <= within;
    }
  }
  if (radii == 0 && to - from < graze && (low.x < 0 || high.x > span) && span > graze &&
      side.gap > -graze && (high.x < graze || low.x > span - graze))
    return false;

  const float slope = high.x - low.x > 1e-6F ? (high.y - low.y) / (high.x - low.x) : 0;
  const std::array<Vec2, 2> ends{{{from, low.y + (lesser(from, high.x) - low.x) * slope},
                                  {to, high.y + (greater(to, low.x) - high.x) * slope}}};
  found.normal = base.out;
  found.count = 0;
  for (std::uint32_t i = 0; i < 2; ++i) {
    const float gap = ends[i].y - radii;
    if (gap > within) continue;
    found.points[found.count++] = {base.at + along * ends[i].x + base.out * (a.radius + gap / 2),
                                   gap, side.index << 8 | facing << 4 | i};
  }
  return found.count > 0;
}

bool meet_polygons(const Placed& a, const Placed& b, float within, Manifold& found) {
  const bool are_quads = a.count == 4 && b.count == 4;
  const float reach = a.radius + b.radius + within;
  const Side of_a = are_quads ? farthest_of_four(a.corners, b.corners) : farthest_side(a, b);
  if (of_a.gap > reach) return false;
  const Side of_b = are_quads ? farthest_of_four(b.corners, a.corners) : farthest_side(b, a);
  if (of_b.gap > reach) return false;
  // The first is favoured, so that the choice holds from tick to tick.
  const bool by_a = of_b.gap <= of_a.gap + 0.1F * graze;
  if (!meet_side(by_a ? a : b, by_a ? of_a : of_b, by_a ? b : a, within, found)) return false;
  if (by_a) return true;
  found.normal = -found.normal;
  // The ids that the same points have from the other side.
  for (Manifold::Point& point : found.points)
    point.id = (point.id & 0xf0) << 4 | (point.id >> 4 & 0xf0) | (~point.id & 1);
  return true;
}

/// A ball that only grazes a corner gains room as it goes by, which a straight contact would miss.
bool round_the_corner(Manifold& found, Vec2 travel) {
  const float closing = -dot(found.normal, travel);
  if (found.bend == 0 || closing <= 0) return true;
  float& gap = found.points[0].gap;
  const float aside = magnitude(cross(found.normal, travel));
  if ((found.bend + gap) * aside > (found.bend - graze) * length(travel))
    gap += lesser(aside * aside / (2 * found.bend), closing);
  return true;
}

float least_gap(const Manifold& found) {
  return lesser(found.points[0].gap, found.points[found.count - 1].gap);
}

}  // namespace

bool meet(const Placed& a, const Placed& b, float within, Manifold& found) {
  if (a.count > 1) {
    return b.count > 1 ? meet_polygons(a, b, within, found) : meet_ball(a, b, within, found);
  }
  if (b.count == 1)
    return meet_balls(a.corners[0].at, a.radius, b.corners[0].at, b.radius, within, found);
  if (!meet_ball(b, a, within, found)) return false;
  found.normal = -found.normal;
  return true;
}

bool meet_moving(const Placed& a, const Placed& b, Vec2 travel, float within, Manifold& found) {
  found.shift = {};
  found.bend = 0;
  if (dot(travel, travel) < nearness * nearness)
    return meet(a, b, within, found) && round_the_corner(found, travel);
  const float way = length(travel);
  const bool is_near = meet(a, b, within + way, found);
  // Touching or turning pieces meet as they lie. So do any that this normal would not stop.
  if (is_near) {
    const float gap = least_gap(found);
    if (gap < graze || gap < within - nearness) return round_the_corner(found, travel);
    if (gap + dot(found.normal, travel) > 0) return gap < within;
  } else if (a.radius + b.radius > 0) {
    return false;
  }
  Placed thinner = a.radius > b.radius ? a : b;
  thinner.radius = greater(thinner.radius - graze, thinner.radius / 2);
  const auto strike =
      a.radius > b.radius ? strike_of(thinner, b, travel) : strike_of(a, thinner, travel);
  if (!strike) return false;
  // A little past the touch, so that corners that meet have sides to meet by.
  const Vec2 shift = travel * (strike->fraction + (is_near ? 0 : 3 * graze / way));
  Corners room;
  if (!meet(a, b.moved(shift, room), within, found)) return false;
  for (Manifold::Point& point : found.points) point.gap -= dot(found.normal, shift);
  found.shift = shift;
  return true;
}

}  // namespace orrery::detail::bodies
