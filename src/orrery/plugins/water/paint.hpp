// Draws a stage's water in the pixel layer: mirrors on the ground, glass tubs, rings and chop.
#pragma once

#include <orrery/frame/pixels/layer.hpp>
#include <orrery/game/painting.hpp>

namespace orrery {

struct WaterStyle {
  Color deep = rgb(0x205868);
  Color shallow = rgb(0x4c9490);
  Color foam = rgb(0xe0f4f8);
};

/// After the ground that it lies on, and after the sky, whose `ripples` it raises.
void paint_water(PixelLayer& layer, const World& world, float fraction = 1,
                 const WaterStyle& look = {});

Painter water_painter(WaterStyle look = {});

}  // namespace orrery
