// What to call controls and bindings on a screen.
#pragma once

#include <orrery/input/bindings.hpp>

namespace orrery {

/// "W", "Left Shift", "Right click", "Pad A": as on a US keyboard. `Window::label_of` knows the
/// user's own.
std::string label_of(Control control);

/// Its own label, or one made of its name: "Move left" for `move_left`, and "Show scene: map" for
/// `ShowScene{"map"}`.
std::string label_of(const Binding& binding);

}  // namespace orrery
