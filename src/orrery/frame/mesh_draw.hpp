// What a painter says of meshes: where one is, how it is posed, and what lights it.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/name.hpp>
#include <orrery/core/transform.hpp>

namespace orrery {

/// How a thing takes light.
enum class Lit : std::uint8_t {
  shaded,      ///< shadows fall on it
  unshadowed,  ///< every light that it faces reaches it
  glowing,     ///< it shows its own colours, by night too, and casts no shadow
};

/// `frame.mesh({.mesh = "crate", .position = {2, 0, 0.5F}});`
struct MeshDraw {
  Name mesh;  ///< in the atlas
  Vec3 position;
  Quat rotation;
  Vec3 scale{1, 1, 1};
  Color tint = colors::white;  ///< multiplies its surfaces; alpha makes all of it translucent
  bool casts = true;           ///< a shadow
  Lit lit = Lit::shaded;
};

/// A moment of one of a mesh's clips.
struct ClipTime {
  Name clip;  ///< empty for the mesh at rest
  double seconds = 0;
  bool loops = true;  ///< or else it stays at its end
};

struct MeshPose {
  ClipTime now;
  ClipTime other;   ///< for a cross-fade
  float blend = 0;  ///< the share of `other`
};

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

/// The shadow of something that moves, from the sun and from lamps. It is in no shadow map, so
/// those stay as they are while it walks about.
struct MoverShadow {
  Vec3 foot;
  Vec2 size{0.6F, 1.6F};  ///< metres across and up
  Name image;             ///< in the atlas, for its silhouette. With none, it is a soft patch
  bool mirrored = false;
};

}  // namespace orrery
