// Draws the Land in the pixel layer, with its front cut open.
#pragma once

#include <orrery/frame/pixels/backdrop.hpp>
#include <orrery/game/painting.hpp>

namespace orrery {

struct LandStyle {
  Color grass = rgb(0x609c3c);
  Color sand = rgb(0xc0a870);  ///< in and round a pond
  Color soil = rgb(0x6c4c38);
};

void paint_land(const Pen& pen, const World& world, const LandStyle& look = {});

/// A painter, after `pixel_layer_painter`, which keeps that picture, with its GroundScars.
Painter land_painter(LandStyle look = {});

}  // namespace orrery
