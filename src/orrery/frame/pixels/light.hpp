// What lights a PixelLayer, and what is in its air, as plain data. To have these follow the
// calendar and the weather, see plugins/sky.
#pragma once

#include <orrery/frame/image.hpp>

namespace orrery {

/// What a Lamp does in a PixelLayer, beyond shining alike in all directions.
struct LampBeam {
  static constexpr int largest_pattern = 128;  ///< pixels along a side

  bool by_facing = true;  ///< a surface gets more, the more it faces the lamp
  Vec3 toward{0, -1, 0};
  float cone = 0;         ///< its full width about `toward`, below half a turn; 0 for all round
  float softness = 0.3F;  ///< the share of that in which it fades
  /// Colours the light, as a slide would: across the cone, or with none, round the Y axis. It is
  /// copied.
  const Image* pattern = nullptr;
  Vec3 shade_toward{0, 1, 0};
  float shade = 0;  ///< the full width about that direction in which no light goes
  float halo = 0;   ///< how much the air shows it, from 0 to 1
};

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
