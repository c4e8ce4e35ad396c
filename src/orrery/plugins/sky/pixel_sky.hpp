// The Calendar's sky and the Weather's rain and snow, in a pixel layer. The viewer looks south.
#pragma once

#include <orrery/frame/pixels/layer.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/plugins/sky/daylight.hpp>

namespace orrery {

struct PixelSkyStyle {
  std::vector<Daylight> daylights = earthly_daylights();
  float horizon = 3;   ///< it is level with this Y, at a Z of 0
  int sun_radius = 7;  ///< pixels; 0 for none
  int moon_radius = 6;
  int stars = 500;                  ///< above and below the horizon
  float night_light = 1;            ///< times the sky's light by night
  Color city_glow = colors::black;  ///< added to the horizon and the clouds by night
  float mist_from = 2;              ///< the depth at which things begin to pale
  float visibility = 200;           ///< metres past that at which mist hides them, in fair weather
};

/// Gives the layer its sky, its light, its mist, and its snow or wetness.
void paint_pixel_sky(PixelLayer& layer, const World& world, float fraction,
                     const PixelSkyStyle& look = {});

/// That, for the `scenes` section, after `pixel_layer_painter`. It needs the Calendar.
ScenesPart pixel_sky_painter(PixelSkyStyle look = {});

struct PixelFall {
  float ground = 0;  ///< the Y at which drops splash
  float back = -8;   ///< the Z between which they fall
  float front = 4;
  float density = 1;
};

/// The Weather's drops and flakes, each at a depth of its own. It follows all that adds Roofs.
void paint_pixel_fall(PixelLayer& layer, const World& world, float fraction,
                      const PixelFall& fall = {});
Painter pixel_fall_painter(const PixelFall& fall = {});

}  // namespace orrery
