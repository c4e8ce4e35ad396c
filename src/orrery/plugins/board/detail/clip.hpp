// The part of a line that lies in a rectangle.
#pragma once

#include <optional>
#include <utility>

#include <orrery/core/vector.hpp>

namespace orrery::detail {

/// From which fraction of `way` to which. Nothing if it misses, or is not finite.
inline std::optional<std::pair<float, float>> part_within(const Rect& area, Vec2 from, Vec2 way) {
  if (!(dot(from, from) + dot(way, way) < 1e37F)) return std::nullopt;
  float first = 0;
  float last = 1;
  for (int axis = 0; axis < 2; ++axis) {
    if (way[axis] == 0) {
      if (from[axis] < area.min[axis] || from[axis] > area.max[axis]) return std::nullopt;
      continue;
    }
    const float a = (area.min[axis] - from[axis]) / way[axis];
    const float b = (area.max[axis] - from[axis]) / way[axis];
    first = greater(first, lesser(a, b));
    last = lesser(last, greater(a, b));
  }
  if (first > last) return std::nullopt;
  return std::pair(first, last);
}

}  // namespace orrery::detail
