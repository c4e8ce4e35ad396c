// The View: what belongs to the picture and not to the simulation. A save keeps it beside the
// World. It is never hashed, and systems cannot read it.
#pragma once

#include <string_view>
#include <vector>

#include <orrery/ecs/entity.hpp>
#include <orrery/game/feed.hpp>

namespace orrery {

struct PlayerSelection {
  int player = 0;
  std::vector<Entity> entities;
  Entity hovered;  ///< under the pointer, whoever owns it
};

struct View {
  /// Null if there is none of that name.
  [[nodiscard]] Feed* feed(std::string_view name);
  /// The message for such a name.
  [[nodiscard]] std::string unknown_feed(std::string_view name) const;
  [[nodiscard]] bool shows(std::string_view scene) const;
  /// On top of the others.
  void show(const std::string& scene);
  void hide(const std::string& scene);

  std::vector<Feed> feeds{Feed()};  ///< never empty
  std::vector<std::string> shown;   ///< the composition: scenes, from the bottom to the top
  std::vector<std::string> hidden;  ///< a scene in neither list is as its stage first has it
  std::vector<PlayerSelection> selections;
};

}  // namespace orrery
