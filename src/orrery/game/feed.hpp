// A feed: a camera, and the part of the window that shows what it sees.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <orrery/ecs/entity.hpp>
#include <orrery/frame/camera.hpp>

namespace orrery {

/// From where a camera looks at the entity that it follows.
enum class Vantage : std::uint8_t {
  over,    ///< keeping its own bearing
  behind,  ///< turning with the entity, which faces up the screen
  inside,  ///< through its eyes
};

/// What the player has done to a camera, on top of what the game asks for. See plugins/cameras.
struct CameraAim {
  float turn = 0;
  float tilt = 0;
  float rise = 0;        ///< metres, by panning a view from the side
  float zoom = 1;        ///< above 1 is closer
  float shown_zoom = 1;  ///< on its way to `zoom`
  /// What stays still in a zoom, as a fraction of the feed's picture.
  Vec2 anchor{0.5F, 0.5F};
  Entity chosen;  ///< followed in place of the game's choice, while it has a Position
  std::optional<Vantage> vantage;
  bool free = false;  ///< moved by hand, so that it follows nothing
  float bearing = 0;  ///< the rotation that it has taken from an entity
  Vec2 shift;         ///< pixels from the feed's camera to the one last drawn with
};

struct Feed {
  std::string name = "main";
  /// In fractions of the window, from its top left. With none, only the UI shows the feed.
  Rect area{{0, 0}, {1, 1}};
  int player = 0;  ///< who acts through it
  Camera camera;
  /// False until a painter has aimed the camera in this stage. Until then it shows the Space.
  bool aimed = false;
  CameraAim aim;
};

}  // namespace orrery
