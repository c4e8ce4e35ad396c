// What a window reports, as it happens. None of it is recorded: bindings turn it into the Input of
// ticks, and scenes into commands.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include <orrery/core/vector.hpp>
#include <orrery/input/key.hpp>

namespace orrery {

enum class PointerButton : std::uint8_t { none, left, middle, right, back, forward };

enum class Wheel : std::uint8_t { up, down, left, right };

/// A gamepad's buttons by position, its triggers, and each way that a stick leans.
// clang-format off
enum class Pad : std::uint8_t {
  south, east, west, north, back, guide, start, left_stick, right_stick,
  left_shoulder, right_shoulder, up, down, left, right, left_trigger, right_trigger,
  left_stick_left, left_stick_right, left_stick_up, left_stick_down,
  right_stick_left, right_stick_right, right_stick_up, right_stick_down,
};
// clang-format on

/// Anything that can be pressed.
using Control = std::variant<Key, PointerButton, Wheel, Pad>;

/// A control went down or up, or a stick or trigger moved. The wheel only ever goes down.
struct ControlMoved {
  Control control;
  float amount = 1;     ///< from 0, released, to 1; for the wheel, its notches
  bool repeat = false;  ///< of a key that is held
  int pad = 0;          ///< which gamepad, for a Pad
};

enum class Stroke : std::uint8_t { none, press, repeat, release };

struct PointerMoved {
  Vec2 where;  ///< from the top left, as a fraction of the window's size
};

struct TextTyped {
  std::string text;  ///< UTF-8
};

/// What an input method has composed so far. It replaces the last, and is not yet part of the text.
struct TextComposed {
  std::string text;
  int cursor = 0;  ///< in characters
};

struct PadPlugged {
  int pad = 0;
  std::string identity;  ///< the same each time that this gamepad is plugged in
  bool plugged = true;
};

/// No release will come for what is held.
struct FocusLost {};

struct WindowClosed {};

using DeviceEvent = std::variant<ControlMoved, PointerMoved, TextTyped, TextComposed, PadPlugged,
                                 FocusLost, WindowClosed>;

}  // namespace orrery
