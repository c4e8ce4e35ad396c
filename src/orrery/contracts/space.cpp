#include <orrery/contracts/space.hpp>

#include <cmath>
#include <utility>

namespace orrery {

Vec2 Space::wrapped(Vec2 point) const {
  for (int axis = 0; axis < 2; ++axis) {
    const float low = origin[axis];
    const float high = low + size[axis];
    if (!wraps(axis) || (point[axis] >= low && point[axis] < high)) continue;
    point[axis] = low + wrap(point[axis] - low, size[axis]);
    if (point[axis] >= high) point[axis] = low;  // the sum was rounded up
  }
  return point;
}

Vec2 Space::offset(Vec2 from, Vec2 to) const {
  Vec2 way = to - from;
  for (int axis = 0; axis < 2; ++axis) {
    if (!wraps(axis) || magnitude(way[axis]) <= size[axis] / 2) continue;
    way[axis] = wrap(way[axis], size[axis]);
    if (way[axis] > size[axis] / 2) way[axis] -= size[axis];
  }
  return way;
}

void Space::each_copy(const Rect& extent, const Rect& sight,
                      FunctionRef<void(Vec2 shift)> visit) const {
  const auto copies = [&](int axis) -> std::pair<int, int> {
    if (!wraps(axis)) return {0, 0};
    constexpr float farthest = 4;
    const float first = std::ceil((sight.min[axis] - extent.max[axis]) / size[axis]);
    const float last = std::floor((sight.max[axis] - extent.min[axis]) / size[axis]);
    // In this order of arguments, NaN gives an empty range.
    return {static_cast<int>(greater(-farthest, lesser(farthest + 1, first))),
            static_cast<int>(lesser(farthest, greater(-farthest - 1, last)))};
  };
  const auto [left, right] = copies(0);
  const auto [bottom, top] = copies(1);
  for (int y = bottom; y <= top; ++y) {
    for (int x = left; x <= right; ++x) visit(to_vec2({x, y}) * size);
  }
}

}  // namespace orrery
