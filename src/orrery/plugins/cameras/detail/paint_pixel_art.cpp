#include <orrery/plugins/cameras/detail/pixel_art.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

/// A change of zoom by this factor is a step, even where rounding would undo it.
constexpr float least_step = 1.15F;

float nearest_whole(float value) { return std::floor(value + 0.5F); }

/// At a zoom of 1, before rounding.
float pixels_per_texel(const CameraRig& rig, Int2 viewport) {
  return static_cast<float>(viewport.y) / (rig.height * rig.texels_per_metre);
}

float whole_pixels(const CameraRig& rig, float zoom, Int2 viewport) {
  return greater(nearest_whole(pixels_per_texel(rig, viewport) * zoom), 1);
}

}  // namespace

float whole_height(const CameraRig& rig, float zoom, Int2 viewport) {
  return static_cast<float>(viewport.y) /
         (whole_pixels(rig, zoom, viewport) * rig.texels_per_metre);
}

std::optional<float> whole_zoom_step(const CameraRig& rig, float shown, float wanted,
                                     Int2 viewport) {
  const float now = whole_pixels(rig, shown, viewport);
  float next = whole_pixels(rig, wanted, viewport);
  if (next == now) {
    if (greater(wanted / shown, shown / wanted) < least_step) return std::nullopt;
    next = greater(now + sign(wanted - shown), 1);
  }
  return clamp(next / pixels_per_texel(rig, viewport), rig.min_zoom, rig.max_zoom);
}

Camera steadied(const Camera& camera, const Camera& before, Vec3 subject, Int2 viewport,
                Vec2& shift) {
  // All in pixels of the picture: where the world's origin is and was, and where the subject is.
  const Vec2 origin = camera.to_screen({}, viewport);
  const Vec2 old_origin = before.to_screen({}, viewport);
  const Vec2 seen = camera.project(subject, viewport).value_or(origin);
  for (const int axis : {0, 1}) {
    // The nudge settles the tie in the middle of a picture with an odd number of pixels.
    const float wanted =
        nearest_whole(seen[axis] + 0.05F) - nearest_whole(seen[axis] - origin[axis]);
    const float last = nearest_whole(old_origin[axis] + shift[axis]);
    const bool backwards = (wanted - last) * (origin[axis] - old_origin[axis]) <= 0;
    shift[axis] =
        (backwards && magnitude(last - origin[axis]) < 1.1F ? last : wanted) - origin[axis];
  }
  return camera.shifted(shift, viewport);
}

}  // namespace orrery::detail
