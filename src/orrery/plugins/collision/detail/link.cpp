#include <orrery/plugins/collision/detail/link.hpp>

#include <orrery/core/random.hpp>

namespace orrery::detail::collision {
namespace {

Vec2 gaps_at(Vec2 offset, Vec2 reach) {
  return Vec2{magnitude(offset.x), magnitude(offset.y)} - reach;
}

Face face_along(const Approach& approach, int axis) {
  return {axis, __builtin_copysignf(1, approach.start[axis])};
}

/// They overlap at the start, and part by the shortest way.
Face nearest_face(const Approach& approach, Vec2 gaps, std::uint32_t tie) {
  const std::uint64_t bits = scramble(tie);
  const int axis = gaps.x == gaps.y ? static_cast<int>(bits & 1) : gaps.x > gaps.y ? 0 : 1;
  if (approach.start[axis] != 0) return face_along(approach, axis);
  return {axis, (bits & 2) != 0 ? 1.0F : -1.0F};
}

}  // namespace

void aim_at_first_copy(Approach& approach, const Scene& scene) {
  const Vec2 travel = approach.end - approach.start;
  const Vec2 nearest = scene.space.offset({}, approach.start);
  Vec2 ahead;
  for (int axis = 0; axis < 2; ++axis) {
    if (scene.space.wraps(axis)) ahead[axis] = -sign(travel[axis]) * scene.space.size[axis];
  }
  Approach copy = approach;
  float soonest = 2;
  for (const Vec2 shift : {Vec2{}, Vec2{ahead.x, 0}, Vec2{0, ahead.y}, ahead}) {
    copy.start = nearest + shift;
    copy.end = copy.start + travel;
    const Passage met = copy.overlap();
    if (shift == Vec2{}) approach = copy;
    if (!met.happens() || met.enter >= soonest) continue;
    soonest = met.enter;
    approach = copy;
  }
}

Encounter encounter_of(const Approach& approach, bool decide_corners, std::uint32_t tie) {
  constexpr Encounter missed{Meeting::none, {}, 2};
  const Vec2 slop = approach.slop;
  const Vec2 gaps = gaps_at(approach.start, approach.reach);
  const Vec2 last_gaps = gaps_at(approach.end, approach.reach);

  if (gaps.x <= slop.x && gaps.y <= slop.y) [[unlikely]] {
    const bool inside_x = gaps.x < -slop.x;
    const bool inside_y = gaps.y < -slop.y;
    if (!inside_x && !inside_y) {
      if (!approach.overlap().happens()) return missed;
      if (!decide_corners) return {Meeting::unclear, {}, 0};
      const Vec2 closing = (approach.start - approach.end) *
                           Vec2{face_along(approach, 0).sign, face_along(approach, 1).sign};
      return {Meeting::resting, face_along(approach, closing.x < closing.y ? 0 : 1), 0};
    }
    const Face face = inside_x && inside_y ? nearest_face(approach, gaps, tie)
                                           : face_along(approach, inside_x ? 1 : 0);
    const int across = 1 - face.axis;
    const bool slides_off = last_gaps[across] >= -slop[across];
    if (slides_off && !approach.overlap().happens()) return missed;
    return {Meeting::resting, face, -1};
  }

  const Passage met = approach.overlap();
  if (!met.happens()) return missed;
  // A box that starts level with a face slides onto it, and does not catch on its corner.
  const int other = 1 - met.axis;
  const bool level = magnitude(gaps[other]) <= slop[other];
  const bool only_just = gaps[met.axis] <= slop[met.axis];
  return {Meeting::strike, face_along(approach, level && !only_just ? other : met.axis), met.enter};
}

}  // namespace orrery::detail::collision
