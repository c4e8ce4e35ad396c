// What a painter says of meshes: where one is, and how it is posed.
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

}  // namespace orrery
