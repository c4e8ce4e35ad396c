// Which offsets from an observer lie in its cone, whatever is in the way.
#pragma once

#include <orrery/plugins/vision/vision.hpp>

namespace orrery::detail {

class SightCone {
 public:
  SightCone() = default;
  SightCone(const Sight& sight, Vec2 facing) : SightCone(sight, facing, half_of(sight)) {}
  SightCone(const Sight& sight, Vec2 facing, Vec2 half);

  /// The direction of the cone's left edge, for an observer who faces +X.
  static Vec2 half_of(const Sight& sight) {
    return direction(clamp_number(sight.angle / 2, 0, pi));
  }
  /// By squares that keep their signs, which saves a root.
  [[nodiscard]] bool holds(Vec2 off) const {
    const float squared = dot(off, off);
    const float ahead = dot(off, facing_);
    return squared <= near_ * near_ ||
           (squared <= radius_ * radius_ &&
            (half_.x <= -1 || ahead * magnitude(ahead) >= half_.x * magnitude(half_.x) * squared));
  }
  [[nodiscard]] Rect bounds() const;

 private:
  Vec2 facing_;
  Vec2 half_;
  float radius_ = 0;
  float near_ = 0;
};

inline SightCone::SightCone(const Sight& sight, Vec2 facing, Vec2 half)
    : facing_(magnitude(dot(facing, facing) - 1) < 1e-6F ? facing : normalized(facing)),
      half_(half),
      radius_(clamp_number(sight.radius, 0, 1e14F)),
      near_(clamp_number(sight.near, 0, 1e14F)) {}

inline Rect SightCone::bounds() const {
  const Vec2 ahead = facing_ * half_.x;
  const Vec2 aside = perpendicular(facing_) * half_.y;
  Rect unit{lesser(ahead + aside, ahead - aside), greater(ahead + aside, ahead - aside)};
  for (int axis = 0; axis < 2; ++axis) {
    if (facing_[axis] >= half_.x) unit.max[axis] = 1;
    if (-facing_[axis] >= half_.x) unit.min[axis] = -1;
  }
  return Rect{unit.min * radius_, unit.max * radius_}
      .joined({{-near_, -near_}, {near_, near_}})
      .grown(Vec2{1e-3F, 1e-3F} * greater(radius_, near_));
}

}  // namespace orrery::detail
