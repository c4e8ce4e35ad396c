// Two boxes over the time of one tick: whether, when and on which face they meet.
#pragma once

#include <orrery/plugins/collision/detail/scene.hpp>
#include <orrery/plugins/space/detail/passage.hpp>

namespace orrery::detail::collision {

/// How the second box's centre moves, seen from the first's.
struct Approach {
  Vec2 start;
  Vec2 end;
  Vec2 reach;  ///< the sum of their halves
  Vec2 slop;

  /// Through the part that counts as overlapping, not just touching.
  [[nodiscard]] Passage overlap() const { return passage(-start, reach - slop, end - start); }
};

/// Goes round a small torus, where the nearest copy at the end may not be the one that it hits.
void aim_at_first_copy(Approach& approach, const Scene& scene);

inline Approach approach_of(const Scene& scene, Vec2 first_end, Vec2 second_end, Vec2 travel,
                            Vec2 reach, Vec2 slop) {
  const Vec2 end = scene.offset(first_end, second_end);
  Approach approach{end - travel, end, reach, slop};
  if (end != second_end - first_end) approach.slop += scene.space.size * 0x1p-22F;
  if (magnitude(travel.x) + reach.x >= scene.half_period.x ||
      magnitude(travel.y) + reach.y >= scene.half_period.y) [[unlikely]] {
    aim_at_first_copy(approach, scene);
  }
  return approach;
}

/// A side of a box.
struct Face {
  int axis = 0;
  float sign = 1;

  static Face towards(Vec2 direction) {
    const int axis = magnitude(direction.x) > magnitude(direction.y) ? 0 : 1;
    return {axis, direction[axis] < 0 ? -1.0F : 1.0F};
  }
  [[nodiscard]] Face opposite() const { return {axis, -sign}; }
  [[nodiscard]] int number() const { return 2 * axis + (sign > 0 ? 1 : 0); }
  [[nodiscard]] std::uint8_t bit() const { return static_cast<std::uint8_t>(1 << number()); }
  [[nodiscard]] Vec2 normal() const { return axis == 0 ? Vec2{sign, 0} : Vec2{0, sign}; }
};

enum class Meeting : std::uint8_t {
  none,
  /// They start corner to corner, as over a seam in a floor. Ask again once their other contacts
  /// have been resolved.
  unclear,
  strike,
  resting,  ///< they touched or overlapped at the start
};

struct Encounter {
  Meeting meeting = Meeting::none;
  Face face;       ///< of the first box
  float time = 0;  ///< as a fraction of the tick; negative when resting, and 2 for none
};

/// `tie` picks the face between boxes on the very same spot.
Encounter encounter_of(const Approach& approach, bool decide_corners, std::uint32_t tie);

}  // namespace orrery::detail::collision
