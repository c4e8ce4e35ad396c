// The sky of a PixelLayer, and what is in its air, as plain data. To have these follow the
// calendar and the weather, see plugins/sky.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// What is under it gets less of the sky's light, and no rain or snow if its cover is whole.
struct PixelRoof {
  Rect area;  ///< of X and Z
  float height = 3;
  float cover = 1;
  bool round =
      false;  ///< the ellipse within the area, with a shade that thins to its rim and its top
};

/// Hot air: what is behind it wavers from side to side.
struct PixelShimmer {
  Vec3 center;
  Vec2 size{1, 2};        ///< metres
  float strength = 1.5F;  ///< pixels
};

/// It fills whatever is not painted. Places are in the pixels of `PixelLayer::sky_pen`.
struct PixelSky {
  Color zenith = rgb(0x3f78c8);
  Color horizon = rgb(0xb9d3ea);
  float horizon_row = 120;
  Color glow = colors::black;  ///< added about `glow_center`
  Vec2 glow_center;
  float glow_radius = 40;
  float clouds =
      0;  ///< the share of the sky. They hide the sky pen's pixels beyond a depth of 1000
  Color cloud_lit = colors::white;
  Color cloud_shaded = rgb(0xb4c0d0);
  int cloud_drift = 0;  ///< pixels
  float fog = 0;  ///< the share of it, and of the sky pen's pixels, that the mist's colour replaces
};

struct PixelWeather {
  float snow = 0;     ///< from 0 to 1, at which it covers all that faces up
  float wetness = 0;  ///< from 0 to 1: the ground darkens, and paving has puddles
  float ripples = 0;  ///< pixels by which reflections waver
  Color mist = colors::white;
  float mist_from = 0;   ///< a depth
  float mist_depth = 0;  ///< metres beyond that at which it hides all; 0 for none
  double seconds = 0;    ///< moves the ripples and the hot air
};

}  // namespace orrery
