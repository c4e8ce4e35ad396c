#include <orrery/plugins/cameras/detail/clearance.hpp>

namespace orrery::detail {

void keep_above(const Relief& relief, Camera& camera) {
  const Bounds& land = relief.bounds();
  if (camera.field_of_view != 0) {
    // The picture begins a hundredth of the way to the focus, and all of that must be clear.
    const Vec3 eye = camera.eye();
    const float room = 0.02F * (length(eye - camera.focus()) + camera.height);
    float ground = relief.height(eye.xy());
    for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}})
      ground = greater(ground, relief.height(eye.xy() + side * room));
    camera.elevation += greater(ground + room - eye.z, 0);
    return;
  }
  if (camera.flat() && greater(land.max.z, -land.min.z) < flat_depth_range / 2 - 24) return;
  // A flat camera shows no mesh beyond its range of depths.
  camera.tilt = greater(camera.tilt, 1e-4F);
  camera.range =
      greater(camera.reach(), 2 * land.size().z + magnitude(camera.elevation - land.center().z));
  const auto is_clear = [&] {
    return camera.eye().z - magnitude(camera.up().z) * camera.height / 2 > land.max.z;
  };
  if (is_clear()) return;
  float clear = 1e-4F;
  float sunk = camera.tilt;
  for (int halving = 0; halving < 16; ++halving) {
    camera.tilt = (clear + sunk) / 2;
    (is_clear() ? clear : sunk) = camera.tilt;
  }
  camera.tilt = clear;
}

}  // namespace orrery::detail
