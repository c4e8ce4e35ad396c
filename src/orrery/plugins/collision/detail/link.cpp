#include <orrery/plugins/collision/detail/link.hpp>

#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/plugins/space/detail/passage.hpp>

namespace orrery::detail::collision {
namespace {

/// How the second box's centre moves, seen from the first's.
struct Approach {
  Approach(const Body& a, const Body& b, Vec2 laps, Vec2 their_slop)
      : start(b.start - a.start + laps),
        end(b.end - a.end + laps),
        reach(a.half + b.half),
        slop(their_slop) {}

  /// Through the part that counts as overlapping, not just touching.
  [[nodiscard]] Passage overlap() const {
    return passage(-start, greater(reach - slop, {}), end - start);
  }
  [[nodiscard]] Vec2 gaps_at(Vec2 offset) const {
    return Vec2{magnitude(offset.x), magnitude(offset.y)} - reach;
  }
  [[nodiscard]] Face face_along(int axis) const { return Face::of(axis, start[axis] > 0); }

  Vec2 start;
  Vec2 end;
  Vec2 reach;
  Vec2 slop;
};

/// They overlap at the start, and part by the shortest way. Boxes on the very same spot take
/// different ways, or a heap would spread along a line.
Face nearest_face(const Approach& approach, Vec2 gaps, Entity a, Entity b) {
  const std::uint64_t bits = hash_random(a.index, b.index).bits();
  const int axis = gaps.x == gaps.y ? static_cast<int>(bits & 1) : gaps.x > gaps.y ? 0 : 1;
  if (approach.start[axis] != 0) return approach.face_along(axis);
  // One order for each axis, so that no ring of boxes each wants to be before the next.
  return Face::of(axis, hash_random(axis, a.index).bits() < hash_random(axis, b.index).bits());
}

void set_meeting(Link& link, Meeting meeting, Face face, float time) {
  link.meeting = meeting;
  link.face = face;
  link.time = time;
}

}  // namespace

Vec2 laps_across_seam(const Scene& scene, const Body& a, const Body& b, Vec2 slop) {
  Vec2 nearest;
  Vec2 onward;
  for (int axis = 0; axis < 2; ++axis) {
    if (!scene.space.wraps(axis)) continue;
    const float period = scene.space.size[axis];
    const float travel = b.travel()[axis] - a.travel()[axis];
    nearest[axis] = -std::round((b.start[axis] - a.start[axis]) / period) * period;
    if (magnitude(travel) + a.half[axis] + b.half[axis] < period / 2) continue;
    onward[axis] = -sign(travel) * period;
  }
  if (onward == Vec2{}) return nearest;

  Vec2 first = nearest;
  float soonest = 2;
  for (const Vec2 more : {Vec2{}, Vec2{onward.x, 0}, Vec2{0, onward.y}, onward}) {
    const Passage met = Approach(a, b, nearest + more, slop).overlap();
    if (!met.happens() || met.enter >= soonest) continue;
    soonest = met.enter;
    first = nearest + more;
  }
  return first;
}

void examine_closely(Link& link, const Body& a, const Body& b, bool decide_corners) {
  const Approach approach(a, b, link.laps, link.slop);
  const Vec2 slop = link.slop;
  const Vec2 gaps = approach.gaps_at(approach.start);
  const bool touch_x = gaps.x <= slop.x;
  const bool touch_y = gaps.y <= slop.y;
  const bool inside_x = gaps.x < -slop.x;
  const bool inside_y = gaps.y < -slop.y;
  link.meeting = Meeting::missed;

  if (touch_x && touch_y && (inside_x || inside_y)) {
    const Face face = inside_x && inside_y ? nearest_face(approach, gaps, a.entity, b.entity)
                                           : approach.face_along(inside_x ? 1 : 0);
    const int other = 1 - face.axis();
    const bool slides_off = approach.gaps_at(approach.end)[other] >= -slop[other];
    if (!slides_off || approach.overlap().happens()) set_meeting(link, Meeting::resting, face, -1);
    return;
  }

  const Passage met = approach.overlap();
  if (!met.happens()) return;
  if (touch_x && touch_y) {
    const Vec2 closing =
        (approach.start - approach.end) * Vec2{sign(approach.start.x), sign(approach.start.y)};
    set_meeting(link, decide_corners ? Meeting::resting : Meeting::unclear,
                approach.face_along(closing.x < closing.y ? 0 : 1), 0);
    return;
  }
  // A box that starts level with a face slides onto it, and does not catch on its corner.
  const int level = touch_x && !inside_x ? 0 : touch_y && !inside_y ? 1 : met.axis;
  set_meeting(link, Meeting::strike, approach.face_along(level), met.enter);
}

std::optional<float> overlap_time(const Link& link, const Body& a, const Body& b, Passage within) {
  const Passage planar = Approach(a, b, link.laps, link.slop).overlap();
  if (!planar.happens()) return std::nullopt;
  const Passage met{greater(planar.enter, within.enter), lesser(planar.leave, within.leave)};
  return met.happens() ? std::optional(greater(0, met.enter)) : std::nullopt;
}

}  // namespace orrery::detail::collision
