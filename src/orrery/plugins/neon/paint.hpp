// Draws neon signs in a pixel layer. Their glowing pixels light what is about them.
#pragma once

#include <orrery/frame/pixels/pen.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/plugins/neon/neon.hpp>

namespace orrery {

/// It is crisp where a dot is a whole number of pixels.
void paint_sign(const Pen& pen, Vec3 center, const Neon& sign, const NeonTubes& tubes, Time time);

/// A painter for every entity's Neon, after `pixel_layer_painter`.
void paint_neon(Painting& painting);

}  // namespace orrery
