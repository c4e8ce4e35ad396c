// Keys and the pointer as events, for what an action cannot say: which key, or where. They are
// recorded with the rest of the input, and only in a stage that has a system which reads them.
#pragma once

#include <orrery/core/type_of.hpp>
#include <orrery/input/device.hpp>

namespace orrery {

/// A key went down or up. Repeats are left out, and so are the keys that control play.
struct KeyEvent {
  Key key = Key::none;
  bool down = true;
  int player = 0;
};

/// A button went down or up, or with `none` the pointer moved. A tick has one move between clicks.
struct PointerEvent {
  Vec2 place;  ///< in the world, through the feed that the latest frame had there
  PointerButton button = PointerButton::none;
  bool down = true;
  int player = 0;
};

extern template const Type& type_of<PointerEvent>();

}  // namespace orrery
