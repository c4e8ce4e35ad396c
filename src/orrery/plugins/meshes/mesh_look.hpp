// The mesh that an entity is drawn as, its clip, and its light. A Sun is a component too. To draw
// them, see paint.hpp.
#pragma once

#include <orrery/contracts/time.hpp>
#include <orrery/frame/light.hpp>
#include <orrery/frame/mesh_draw.hpp>

namespace orrery {

/// Drawn at the entity's Position, turned by its Rotation.
struct MeshLook {
  Name mesh;  ///< a file's stem, or "cube", "sphere" or "plane"
  Vec3 scale{1, 1, 1};
  Color tint = colors::white;
  Vec3 offset;  ///< from the Position to the mesh's origin, before it is turned
};

/// The pose is a function of game time, so nothing has to tick it.
struct MeshClip {
  struct Run {
    Name clip;
    Tick since = 0;
    float speed = 1;
    bool loops = true;
  };

  /// Fades over from the clip before. It does nothing if that clip is playing already.
  void play(Name clip, Time time, bool loops = true, float speed = 1) {
    if (clip != now.clip) before = std::exchange(now, {clip, time.tick, speed, loops});
  }

  Run now;
  Run before;
  float fade = 0.15F;  ///< seconds
};

/// A lamp at the entity's Position.
struct LampLook {
  Color color = colors::white;
  float strength = 1;
  float range = 5;  ///< metres
  Vec3 offset;
  bool shadows = false;
  bool at_night = false;  ///< it comes on with the Lighting's `darkness`
};

enum class Casts : std::uint8_t {
  shape,       ///< its true shadow, which is kept while nothing that casts one moves
  patch,       ///< a soft one, for what moves
  silhouette,  ///< its sprite's, for what moves. A mesh casts a patch
  nothing,
};

/// What light does with an entity. A mesh without one casts its shape and is shaded. A sprite takes
/// light only if it has one: see `take_light`.
struct Shading {
  Casts casts = Casts::shape;
  Lit lit = Lit::shaded;
  Vec2 size;  ///< of a patch, in metres across and up; zero for that of the mesh or the sprite
};

}  // namespace orrery
