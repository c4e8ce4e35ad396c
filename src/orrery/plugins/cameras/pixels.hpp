// Gives a stage's feeds a pixel layer, and lets its input point into that.
#pragma once

#include <orrery/frame/pixels/layer.hpp>
#include <orrery/game/interaction.hpp>
#include <orrery/game/painting.hpp>

namespace orrery {

/// A painter that begins the frame's layer. It goes after the one that aims the camera, whose rig
/// should have the same `texels_per_metre`.
Painter pixel_layer_painter(const PixelStyle& style = {});

/// What the pointer was on when its feed was last drawn. Empty in the sky.
std::optional<PixelHit> pixel_under_pointer(const Situation& now);

}  // namespace orrery
