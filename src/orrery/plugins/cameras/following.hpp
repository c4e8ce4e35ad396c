// Painters that aim a feed's camera. The game gives a rig each frame, and what the player has done
// with commands.hpp comes on top of it. Put one before the painters that draw.
#pragma once

#include <optional>

#include <orrery/game/painting.hpp>

namespace orrery {

struct CameraRig {
  /// In perspective, with the eye at that offset from what it follows.
  static CameraRig from_offset(Vec3 offset, float field_of_view = degrees(50));
  float height = 10;  ///< metres in view
  /// Seconds in which the camera closes about two thirds of a gap; 0 holds it fast.
  float lag = 0.15F;
  /// From the entity to the middle of the picture. From behind or inside, Y is ahead of it.
  Vec2 offset;
  Vantage vantage = Vantage::over;
  float rotation = 0;
  float tilt = 0;           ///< from inside, it is always level instead
  float field_of_view = 0;  ///< 0 is orthographic, or from inside 70 degrees
  float lift = 0;           ///< metres from the entity's Position up to the focus, or to the eyes
  float range = 0;          ///< as a Camera's

  /// A flat, unturned camera never looks past an edge that does not wrap. Any other keeps its focus
  /// within it, so that it can still reach the corners.
  bool within_space = true;
  std::optional<Rect> bounds;  ///< likewise, in place of the Space's edges
  float min_zoom = 0.25F;
  float max_zoom = 4;
  float max_tilt = degrees(80);  ///< that the player can ask for
  /// For pixel art: a texel then takes a whole number of pixels, and the entity does not tremble.
  float texels_per_metre = 0;
};

/// Moves the feed's camera towards an entity, and sets the frame's. It cuts to one that has been
/// teleported, and stays put while there is none.
void follow_entity(Painting& painting, Entity entity, const CameraRig& rig = {});

namespace detail {
/// Whether the feed's player owns it.
bool is_feeds_own(const Painting& painting, Entity entity);
}  // namespace detail

/// A painter that follows an entity with a Marker: `.scenes(follow<Hero>(), paint_looks)`. It takes
/// the first that the feed's player owns, or else the first.
template <class Marker>
Painter follow(const CameraRig& rig = {}) {
  return [rig](Painting& painting) {
    Entity first;
    Entity own;
    painting.current.query<With<Marker>, With<Position>>().each_batch([&](const Batch& batch) {
      if (!first) first = batch.entities[0];
      for (std::size_t row = 0; row < batch.entities.size() && !own; ++row) {
        if (detail::is_feeds_own(painting, batch.entities[row])) own = batch.entities[row];
      }
    });
    follow_entity(painting, own ? own : first, rig);
  };
}

/// A painter for a camera in perspective that stands still.
Painter look_at(Vec3 eye, Vec3 target, float field_of_view = degrees(50));

/// A painter for a camera that only the player moves. It starts at `start`, or else in the middle
/// of the Space.
Painter free_camera(const CameraRig& rig = {}, std::optional<Vec2> start = std::nullopt);

}  // namespace orrery
