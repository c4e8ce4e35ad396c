// What a pure game's `view` returns. Metres, with Z up.
#pragma once

#include <string>
#include <vector>

#include <orrery/frame/light.hpp>
#include <orrery/frame/mesh_draw.hpp>
#include <orrery/frame/sprite.hpp>
#include <orrery/plugins/pure/given.hpp>

namespace orrery::pure {

struct Camera {
  Vec3 eye{0, -8, 6};
  Vec3 target;
  float field_of_view = degrees(50);  ///< from the bottom of the picture to its top
  bool cut = false;                   ///< it does not glide here from the tick before

  /// `offset` is from the target to the eye.
  static Camera following(Vec3 target, Vec3 offset, float field_of_view = degrees(50)) {
    return {target + offset, target, field_of_view};
  }
};

struct Draw {
  /// Between two ticks it glides from the draw that had this id before. 0 for one that does not.
  std::uint64_t id = 0;
  MeshId mesh;  ///< from the manifest, or its name
  Vec3 position;
  Quat rotation;
  Vec3 scale{1, 1, 1};
  Color tint = colors::white;
  MeshPose pose;
  bool teleported = false;  ///< in this tick, so that it does not glide
};

/// Text over the picture.
struct Caption {
  std::string text;
  Vec2 at =
      pivots::top_left;  ///< this point of the text lies on that of the picture, within a margin
  float size = 28;       ///< pixels, in a picture 720 high
  Color color = colors::white;
};

struct Scene {
  Camera camera;
  std::vector<Draw> draws;
  std::vector<Lamp> lamps;  ///< these glide by their place in the list, while its length stays
  std::vector<Caption> captions;
  Lighting lighting;
  Color background = rgb(0x9ec5e8);
};

/// What is shown at `fraction` of the way from one tick's scene to the next's. It prints an id that
/// two draws share, once.
[[nodiscard]] Scene between(const Scene& before, Scene now, float fraction);

}  // namespace orrery::pure
