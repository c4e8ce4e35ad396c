// A bar that says what a stage is and which keys it takes.
#pragma once

#include <orrery/game/scenes.hpp>

namespace orrery::ui {

struct Help {
  std::string title;
  /// Keys and what they do. They come before those of the stage's bindings that have a label.
  std::vector<std::pair<std::string, std::string>> hints;
  /// Optional: a line for this frame, beside the title.
  std::function<std::string(const Painting&)> status;
};

/// For the `scenes` section: the scene "help", along the bottom of the window.
std::function<void(Scenes&)> help_bar(Help help);

}  // namespace orrery::ui
