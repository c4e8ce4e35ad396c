// A minimap: the ground from above, a mark for each entity that has one, and what each feed sees.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <orrery/frame/sprite.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/plugins/minimap/mark.hpp>
#include <orrery/ui/element.hpp>

namespace orrery {

class Scenes;

struct Minimap {
  /// The feed that it turns with, centres on, and sends to a click. Empty for the first.
  std::string feed;
  bool turning = false;  ///< what is ahead of the feed's camera is up, instead of north
  /// From its bottom to its top, around the feed's camera. With 0 it shows all of `area`, or 100
  /// metres of an endless Space.
  float metres = 0;
  std::optional<Rect> area;  ///< in place of the Space
  /// Any painter, such as the stage's own of its tiles. Its frame is the map's, with a flat camera.
  Painter ground;
  Color background = rgb(0x1c2230);
  /// For each feed's outline, in the View's order and then again from the first. With none, there
  /// are no outlines.
  std::vector<Color> outlines{colors::white};
  /// Optional. It may change an entity's mark, or hide it by giving false.
  std::function<bool(const Painting&, Entity, MinimapMark&)> dress;
  bool click_to_go = true;

  /// What a map of that size shows.
  [[nodiscard]] Camera camera(const View& view, const Space& space, Int2 size) const;
  /// Fills a begun frame, such as an inset.
  void paint(const Painting& painting, Frame& into) const;
  [[nodiscard]] const Feed& feed_in(const View& view) const;
};

namespace ui {
/// For click to go, the stage must take the camera's commands: see cameras/commands.hpp.
Element minimap(Minimap map = {});
}  // namespace ui

/// Lengths are in the UI's units.
struct MinimapPlace {
  Vec2 corner = pivots::top_right;  ///< of the window; any pivot will do
  Vec2 size{180, 180};
  float margin = 16;
  std::string scene = "minimap";  ///< for `ToggleScene`
};

/// For the `scenes` section: a scene that holds the map on a panel.
std::function<void(Scenes&)> corner_minimap(Minimap map = {}, MinimapPlace place = {});

}  // namespace orrery
