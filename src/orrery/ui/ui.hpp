// The UI: a function says what a screen holds now, and runs again for every frame.
//
//     ui::Element pause_panel(const Painting&) {
//       return ui::window("Paused", {ui::button("Quit", command(Quit{}))});
//     }
//     scenes.add({.name = "pause", .focus = Focus::modal}, ui::screen(pause_panel));
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/ui/widgets.hpp>

namespace orrery::ui {

/// The element lies in a stack that is the whole window.
std::shared_ptr<Screen> screen(std::function<Element(const Painting&)> describe);

}  // namespace orrery::ui
