#include <orrery/plugins/looks/paint_placing.hpp>

#include <cmath>

#include <orrery/frame/frame.hpp>

namespace orrery {

Placer::Placer(const Painting& painting, const Staging& staging)
    : staging_(staging),
      space_(painting.space),
      visible_(painting.frame.visible()),
      up_(perpendicular(direction(painting.frame.camera().rotation))),
      plain_(staging.sorting == Sorting::height && staging.rise == 0) {}

void Placer::adjust(Sprite& sprite, Vec3 at) const {
  sprite.position += up_ * (at.z * staging_.rise);
  if (staging_.sorting != Sorting::y) return;
  // From 0 far above the picture to 1 far below it, and finest in the picture.
  const float below = dot(visible_.center() - at.xy(), up_);
  sprite.z = std::floor(at.z) + 0.5F + 0.49F * below / (magnitude(below) + visible_.size().y);
}

bool Placer::may_see(Vec3 at, float reach) const {
  const float margin = reach + (magnitude(at.z) + reach) * magnitude(staging_.rise);
  return wraps() || visible_.grown({margin, margin}).contains(at.xy());
}

std::pair<int, int> Placer::copies_in_sight(int axis, float at, float reach) const {
  if (!space_.wraps(axis)) return {0, 0};
  constexpr float farthest = 4;
  const float size = space_.size[axis];
  const float first = std::ceil((visible_.min[axis] - reach - at) / size);
  const float last = std::floor((visible_.max[axis] + reach - at) / size);
  // In this order of arguments, NaN gives an empty range.
  return {static_cast<int>(greater(-farthest, lesser(farthest + 1, first))),
          static_cast<int>(lesser(farthest, greater(-farthest - 1, last)))};
}

void Placer::each_copy(Vec3 at, float reach, FunctionRef<void(Vec3)> visit) const {
  reach += magnitude(at.z * staging_.rise);
  const auto [left, right] = copies_in_sight(0, at.x, reach);
  const auto [bottom, top] = copies_in_sight(1, at.y, reach);
  for (int y = bottom; y <= top; ++y) {
    for (int x = left; x <= right; ++x) visit(at + to_vec3(to_vec2({x, y}) * space_.size));
  }
}

}  // namespace orrery
