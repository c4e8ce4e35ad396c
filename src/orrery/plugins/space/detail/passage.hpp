// When a moving point is inside a box: the test behind rays and swept boxes.
#pragma once

#include <limits>

#include <orrery/core/vector.hpp>

namespace orrery::detail {

/// Times as fractions of the travel, which may lie before 0 or after 1.
struct Passage {
  float enter = 0;
  float leave = 0;
  int axis = 0;  ///< of the face by which it enters

  [[nodiscard]] bool happens() const { return enter < leave && enter < 1 && leave > 0; }
};

/// Of a point that starts at the origin, through the open box around `center`.
inline Passage passage(Vec2 center, Vec2 half, Vec2 travel) {
  constexpr float never = std::numeric_limits<float>::infinity();
  Vec2 enter;
  Vec2 leave;
  for (int axis = 0; axis < 2; ++axis) {
    if (travel[axis] == 0) {
      enter[axis] = magnitude(center[axis]) < half[axis] ? -never : never;
      leave[axis] = never;
    } else {
      const float low = (center[axis] - half[axis]) / travel[axis];
      const float high = (center[axis] + half[axis]) / travel[axis];
      enter[axis] = lesser(low, high);
      leave[axis] = greater(low, high);
    }
  }
  return {greater(enter.x, enter.y), lesser(leave.x, leave.y), enter.x > enter.y ? 0 : 1};
}

/// False for infinities and NaN.
inline bool is_finite(Vec2 a) {
  return magnitude(a.x) + magnitude(a.y) <= std::numeric_limits<float>::max();
}

}  // namespace orrery::detail
