#include <orrery/contracts/space.hpp>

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

}  // namespace orrery
