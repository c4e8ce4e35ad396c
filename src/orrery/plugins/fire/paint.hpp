// Draws a stage's blazes in the pixel layer, with their sparks, their light and their haze.
#pragma once

#include <orrery/frame/pixels/layer.hpp>
#include <orrery/game/painting.hpp>

namespace orrery {

struct FireLook {
  int lamps = 4;  ///< blazes near each other share one
  float light = 1;
};

/// After the sky, since its light is weaker by day.
void paint_fire(PixelLayer& layer, const Interpolation& moment, const FireLook& look = {});

Painter fire_painter(FireLook look = {});

}  // namespace orrery
