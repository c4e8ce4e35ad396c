// Distances and casts.
#include <orrery/plugins/bodies/detail/placed.hpp>

#include <algorithm>

namespace orrery::detail::bodies {
namespace {

/// Whether a side of `a` has all of `b` before it.
bool has_parting_side(const Placed& a, const Placed& b) {
  return a.count > 1 && std::ranges::any_of(a.all(), [&](const Corner& side) {
           return std::ranges::all_of(b.all(), [&](const Corner& other) {
             return dot(side.out, other.at - side.at) >= 0;
           });
         });
}

/// Of the sides of `a` to the corners of `b`, without their radii.
Nearest sides_to_corners(const Placed& a, const Placed& b) {
  Nearest best{.gap = 1e30F};
  for (std::uint32_t i = 0; i < a.count; ++i) {
    const Corner& from = a.corners[i];
    const Vec2 along = perpendicular(from.out);
    const float side = dot(a.after(i).at - from.at, along);
    for (const Corner& other : b.all()) {
      const float way = dot(other.at - from.at, along);
      if (way > 0 && way < side) {
        const float height = dot(other.at - from.at, from.out);
        if (height >= 0 && height < best.gap) best = {height, from.out, from.at + along * way};
        continue;
      }
      const float apart = length(other.at - from.at);
      if (apart < best.gap) best = {apart, normalized(other.at - from.at), from.at};
    }
  }
  return best;
}

std::optional<Strike> strike_of_balls(Vec2 a, Vec2 b, float own, float reach, Vec2 travel) {
  const Vec2 apart = b - a;
  if (dot(apart, apart) < reach * reach) return Strike{0, {}, b};
  const float way = length(travel);
  const float ahead = -dot(apart, travel) / way;
  const float aside = cross(apart, travel) / way;
  if (!(ahead > 0 && magnitude(aside) < reach)) return std::nullopt;
  const float fraction = greater(ahead - square_root(reach * reach - aside * aside), 0) / way;
  if (fraction > 1) return std::nullopt;
  const Vec2 normal = normalized(apart + travel * fraction);
  return Strike{fraction, normal, a + normal * own};
}

}  // namespace

Rect Placed::box() const {
  Rect all{corners[0].at, corners[0].at};
  for (std::uint32_t i = 1; i < count; ++i) all = all.joined({corners[i].at, corners[i].at});
  return all.grown({radius, radius});
}

Placed Placed::moved(Vec2 by, Corners& room) const {
  for (std::uint32_t i = 0; i < count; ++i) room[i] = {corners[i].at + by, corners[i].out};
  return {room.data(), count, radius};
}

Placed place(std::span<const Vec2> corners, float radius, Vec2 at, Vec2 turn, Corners& room) {
  const std::size_t count = std::min(corners.size(), room.size());
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 out = perpendicular(normalized(corners[i] - corners[(i + 1) % count]));
    room[i] = {at + turned(corners[i], turn), turned(out, turn)};
  }
  return {room.data(), static_cast<std::uint32_t>(count), radius};
}

Nearest nearest_of(const Placed& a, const Placed& b) {
  const float radii = a.radius + b.radius;
  if (a.count + b.count > 3 && !has_parting_side(a, b) && !has_parting_side(b, a))
    return {-radii, {}, b.corners[0].at};
  Nearest best = sides_to_corners(a, b);
  if (const Nearest back = sides_to_corners(b, a); back.gap < best.gap)
    best = {back.gap, -back.normal, back.on_a + back.normal * back.gap};
  return {best.gap - radii, best.normal, best.on_a + best.normal * a.radius};
}

std::optional<Strike> strike_of(const Placed& a, const Placed& b, Vec2 travel) {
  if (a.count + b.count == 2)
    return strike_of_balls(a.corners[0].at, b.corners[0].at, a.radius, a.radius + b.radius, travel);
  // The gap is a convex function of the way, so its tangent never leads past the first touch.
  constexpr float near_enough = 1e-4F;
  Strike strike;
  Corners room;
  for (int step = 0; step < 24; ++step) {
    const Nearest near = nearest_of(a, b.moved(travel * strike.fraction, room));
    if (near.normal == Vec2{} || near.gap < -near_enough) {
      if (step == 0) strike.on_a = near.on_a;
      return strike;
    }
    const float closing = -dot(near.normal, travel);
    if (!(closing > 0)) return std::nullopt;
    const float more = greater(near.gap, 0) / closing;
    if (strike.fraction + more > 1) return std::nullopt;
    if (near.gap < near_enough) return Strike{strike.fraction + more, near.normal, near.on_a};
    // A little short, so that the last look still finds a normal.
    strike = {strike.fraction + more - near_enough / 2 / closing, near.normal, near.on_a};
  }
  return strike;
}

}  // namespace orrery::detail::bodies
