// Two boxes over the time of one tick: whether, when and on which face they meet.
#pragma once

#include <orrery/plugins/collision/detail/quad.hpp>
#include <orrery/plugins/collision/detail/scene.hpp>

namespace orrery::detail::collision {

/// A side of a box.
struct Face {
  std::uint8_t number = 0;  ///< left, right, bottom, top

  static Face of(int axis, bool positive) {
    return {static_cast<std::uint8_t>(2 * axis + (positive ? 1 : 0))};
  }
  static Face towards(Vec2 direction) {
    const int axis = magnitude(direction.x) > magnitude(direction.y) ? 0 : 1;
    return of(axis, direction[axis] > 0);
  }
  [[nodiscard]] int axis() const { return number >> 1; }
  [[nodiscard]] Face opposite() const { return {static_cast<std::uint8_t>(number ^ 1)}; }
  [[nodiscard]] std::uint8_t bit() const { return static_cast<std::uint8_t>(1 << number); }
  [[nodiscard]] const Vec2& normal() const { return normals[number]; }

  static constexpr std::array<Vec2, 4> normals{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
};

enum class Meeting : std::uint8_t {
  missed,
  strike,
  resting,  ///< they touched or overlapped at the start
  /// They start corner to corner, as over a seam in a floor. Ask again once their other contacts
  /// have been resolved.
  unclear,
};

/// Two items that may meet. `a` is the lower entity.
struct Link {
  std::uint32_t a;
  std::uint32_t b;
  Vec2 laps;  ///< metres round a torus to the copy of `b` that matters
  Vec2 slop;
  float time = 0;  ///< of the meeting, as a fraction of the tick; -1 when resting
  Meeting meeting = Meeting::missed;
  Face face;  ///< of `a`
  bool active : 1 = false;
  bool pressed : 1 = false;
  bool held : 1 = false;  ///< one of them could not yield

  [[nodiscard]] bool met() const {
    return meeting == Meeting::strike || meeting == Meeting::resting;
  }
};

/// The second box's centre seen from the first's, at the start and at the end.
inline Quad offsets_of(const Body& a, const Body& b, Vec2 laps) {
  return load_quad(&b.start.x) - load_quad(&a.start.x) + quad(laps, laps);
}

/// For boxes that are far apart the straight way, or fast or large beside a torus.
Vec2 laps_across_seam(const Scene& scene, const Body& a, const Body& b, Vec2 slop);

/// Sets its items, laps and slop.
inline void join(Link& link, const Scene& scene, std::uint32_t first, std::uint32_t second) {
  const Body& a = scene.bodies[first];
  const Body& b = scene.bodies[second];
  const Quad way_of_a = load_quad(&a.start.x);
  const Quad way_of_b = load_quad(&b.start.x);
  const Quad half_of_a = low_half(&a.half.x);
  const Quad half_of_b = low_half(&b.half.x);
  const Quad reach = half_of_a + half_of_b;
  const Quad far = magnitudes(way_of_a) + magnitudes(way_of_b);
  const Quad slop = slop_for(least(half_of_a, half_of_b), most(far, highs(far, far)) + reach);
  const Quad apart = magnitudes(way_of_b - way_of_a);
  link = {.a = first, .b = second};
  store_low_half(&link.slop.x, slop);
  if (any_in_low_half(most(apart, highs(apart, apart)) >= low_half(&scene.half_period.x)))
      [[unlikely]] {
    link.laps = laps_across_seam(scene, a, b, link.slop);
  }
}

/// For boxes that touch, overlap or are level at the start.
void examine_closely(Link& link, const Body& a, const Body& b, bool decide_corners);

/// Sets its meeting, time and face from where the bodies are now going.
inline void examine(Link& link, const Body& a, const Body& b, bool decide_corners) {
  const Quad offsets = offsets_of(a, b, link.laps);
  const Quad start = lows(offsets, offsets);
  const Quad travel = highs(offsets, offsets) - start;
  const Quad reach = low_half(&a.half.x) + low_half(&b.half.x);
  const Quad slop = low_half(&link.slop.x);
  const Quad gaps = magnitudes(start) - reach;
  // Most that start close are the last tick's contacts, flying apart. Those that part slowly
  // stay linked, because in a stack they are about to be pressed together again.
  const Quad last_gaps = flipped_by(highs(offsets, offsets), start) - reach;
  const QuadMask parting = (gaps >= -slop) & (last_gaps > slop + reach * 0.02F);
  const QuadMask open = ~(parting | across(parting));
  const QuadMask close = (most(gaps - slop, across(gaps - slop)) <= 0) | (magnitudes(gaps) <= slop);
  if (any_in_low_half(close & open)) [[unlikely]] {
    examine_closely(link, a, b, decide_corners);
    return;
  }
  // Where it counts no gap is zero, so an axis with no travel gives infinities and never NaN.
  const Quad core = most(reach - slop, all(0));
  const Quad times = (lows(-core, core) - start) / travel;
  const Quad enters = least(times, highs(times, times));
  const Quad leaves = most(times, highs(times, times));
  const Quad enter = most(enters, across(enters));
  const Quad leave = least(leaves, across(leaves));
  const QuadMask hit = (enter < least(leave, all(1))) & (leave > 0) & open;
  const QuadMask sides = ((start > 0) & 1) + QuadMask{0, 2, 0, 0};
  const QuadMask by_x = enters > across(enters);
  link.time = enter[0];
  link.meeting = static_cast<Meeting>(hit[0] & 1);
  link.face.number = static_cast<std::uint8_t>((by_x[0] & sides[0]) | (~by_x[0] & sides[1]));
}

/// When their ways first overlap by more than the slop, as a fraction of the tick.
std::optional<float> overlap_time(const Link& link, const Body& a, const Body& b,
                                  Passage within = {0, 1});

}  // namespace orrery::detail::collision
