// Cameras for pixel art: whole-number zoom, and following without a tremble.
#pragma once

#include <orrery/plugins/cameras/following.hpp>

namespace orrery::detail {

/// The height nearest to the rig's at that zoom for which a texel is a whole number of pixels.
float whole_height(const CameraRig& rig, float zoom, Int2 viewport);

/// The zoom to go to, once `wanted` has parted from `shown` by enough for a step. Each notch of the
/// wheel is one, however few pixels a texel has.
std::optional<float> whole_zoom_step(const CameraRig& rig, float shown, float wanted,
                                     Int2 viewport);

/// Within a pixel of `camera`, with the world on whole pixels. Rounding the camera alone would make
/// `subject` hop to and fro as both move, so this rounds the gap between them, and never steps
/// against the way from `before`. `shift` is kept from frame to frame.
Camera steadied(const Camera& camera, const Camera& before, Vec3 subject, Int2 viewport,
                Vec2& shift);

}  // namespace orrery::detail
