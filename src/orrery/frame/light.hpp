// The light of a frame, which falls on meshes, sprites and pixel layers.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/name.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

class Image;

struct Sun {
  Vec3 toward{-0.35F, -0.5F, 0.8F};  ///< from the scene to it
  Color color = rgb(0xfff4e2);
  float strength = 1;  ///< 1 shows a white surface that faces it as white
  bool shadows = true;
  /// Metres from the camera's focus within which there are shadows. The less, the sharper. 0 is
  /// about the width of the picture there, and at least 12.
  float reach = 0;
  /// Radians by which it must move before shadows follow. Between steps they are kept, not redrawn.
  float step = degrees(0.1F);
};

struct Lighting {
  Sun sun;
  Color sky = rgb(0x93a5bd);     ///< falls on what faces up, in shadow too
  Color ground = rgb(0x6b655c);  ///< on what faces down
  /// Between these distances from the eye, meshes fade into the frame's background. 0 for no haze.
  float haze_from = 0;
  float haze_to = 0;
  bool smooth_edges = true;  ///< four samples a pixel. One is faster on a GPU
  float darkness = 0;        ///< from 0 by day to 1 by night, for what is lit only then
};

/// A point of light.
struct Lamp {
  Vec3 position;
  Color color = colors::white;
  float strength = 1;    ///< as the sun's, next to it
  float range = 5;       ///< metres, at which it has faded to nothing
  bool shadows = false;  ///< of those that ask, the four nearest the camera's focus cast them
};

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

/// The shadow of something that moves, from the sun and from lamps. It is in no shadow map, so
/// those stay as they are while it walks about.
struct MoverShadow {
  Vec3 foot;
  Vec2 size{0.6F, 1.6F};  ///< metres across and up
  Name image;             ///< in the atlas, for its silhouette. With none, it is a soft patch
  bool mirrored = false;
};

}  // namespace orrery
