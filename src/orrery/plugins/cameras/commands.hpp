// Local commands that move a camera, for bindings and buttons: `command(TurnCamera{pi / 2})`.
// They act through a painter of following.hpp. An empty `feed` is the one of whoever gives it.
#pragma once

#include <optional>
#include <string>

#include <orrery/game/feed.hpp>

namespace orrery {

class Scenes;

struct TurnCamera {
  static constexpr bool local = true;
  float angle = 0;  ///< anticlockwise
  std::string feed;
};

struct TiltCamera {
  static constexpr bool local = true;
  float angle = 0;  ///< towards the horizon
  std::string feed;
};

/// Along the ground, or in a view from the side, up and down. The camera stops following.
struct PanCamera {
  static constexpr bool local = true;
  Vec2 by;  ///< to the right and ahead, in heights of the view
  std::string feed;
};

/// A camera that follows an entity zooms on that, wherever the pointer is.
struct ZoomCamera {
  static constexpr bool local = true;
  float factor = 2;  ///< above 1 is closer
  bool at_pointer = false;
  std::string feed;
};

/// The camera stops following.
struct CenterCamera {
  static constexpr bool local = true;
  Vec2 on;
  std::string feed;
};

struct FollowEntity {
  static constexpr bool local = true;
  Entity entity;                   ///< null for the one that the game chose
  std::optional<Vantage> vantage;  ///< empty to keep it
  std::string feed;
};

/// Undoes all of the above. A free camera goes back to its start.
struct ResetCamera {
  static constexpr bool local = true;
  std::string feed;
};

/// For the `scenes` section: makes the stage take these commands. `camera_controls` and a minimap
/// call it themselves, and a second call does nothing.
void take_camera_commands(Scenes& scenes);

// What each does, for code that has the Feed at hand. A number that is not finite, or a zoom that
// is not above 0, is reported and changes nothing.
void move_camera(Feed& feed, const TurnCamera& turn);
void move_camera(Feed& feed, const TiltCamera& tilt);
void move_camera(Feed& feed, const PanCamera& pan);
/// `pointer` is a fraction of the feed's picture, from its top left.
void move_camera(Feed& feed, const ZoomCamera& zoom, Vec2 pointer = {-1, -1});
void move_camera(Feed& feed, const CenterCamera& center);
void move_camera(Feed& feed, const FollowEntity& follow);
void move_camera(Feed& feed, const ResetCamera& reset);

}  // namespace orrery
