// Where a row of pixels crosses a convex outline.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <utility>

namespace orrery::detail {

/// The left and the right, at the row's middle. If it does not cross, the left is the greater.
template <class Corner, std::size_t count>
std::pair<double, double> crossings_of(const std::array<Corner, count>& corners, int row) {
  const double level = row + 0.5;
  double left = std::numeric_limits<double>::infinity();
  double right = -left;
  for (std::size_t i = 0; i < count; ++i) {
    // Always from its upper end, so that two outlines that share an edge agree on every bit.
    Corner upper = corners[i];
    Corner lower = corners[(i + 1) % count];
    if (lower.y < upper.y) std::swap(upper, lower);
    if (level < upper.y || level >= lower.y) continue;
    const double crossing =
        upper.x + (level - upper.y) * (double{lower.x} - upper.x) / (double{lower.y} - upper.y);
    left = std::min(left, crossing);
    right = std::max(right, crossing);
  }
  return {left, right};
}

}  // namespace orrery::detail
