// Commands that every game takes, for bindings and buttons: `command(ShowScene{"map"})`.
// A local one controls play or the View. It acts at once, even in a pause, and is never recorded.
#pragma once

#include <optional>
#include <string>

#include <orrery/core/type_of.hpp>

namespace orrery {

/// The next tick is the first of that stage, in a fresh World. This one is input, and is recorded.
struct EnterStage {
  static constexpr bool for_players = true;
  std::string stage;
};

struct Pause {
  static constexpr bool local = true;
  std::optional<bool> paused;  ///< empty to toggle
};

struct ScaleTempo {
  static constexpr bool local = true;
  float factor = 2;
};

struct ReverseTime {
  static constexpr bool local = true;
};

/// For a binding: time runs backwards while its control is held.
struct Rewind {
  static constexpr bool local = true;
};

/// Between real time, and time that waits for input.
struct TogglePacing {
  static constexpr bool local = true;
};

/// From a replay.
struct TakeOver {
  static constexpr bool local = true;
};

/// To play that a rewind abandoned, one branch at a time.
struct ReturnToBranch {
  static constexpr bool local = true;
};

struct Quit {
  static constexpr bool local = true;
};

struct SaveGame {
  static constexpr bool local = true;
  std::string slot = "quick";
};

struct ContinueGame {
  static constexpr bool local = true;
  std::string slot;  ///< empty for the newest
};

struct FullScreen {
  static constexpr bool local = true;
  std::optional<bool> on;  ///< empty to toggle
};

/// Puts it on top of the others. Every stage has the scenes "settings", "controls" and "telemetry".
struct ShowScene {
  static constexpr bool local = true;
  std::string scene;
};

struct HideScene {
  static constexpr bool local = true;
  std::string scene;
};

struct ToggleScene {
  static constexpr bool local = true;
  std::string scene;
};

// These change an entry of the settings screen.

struct SetSwitch {
  static constexpr bool local = true;
  std::string setting;
  bool on = true;
};

struct SetSlider {
  static constexpr bool local = true;
  std::string setting;
  float value = 0;
};

struct SetChoice {
  static constexpr bool local = true;
  std::string setting;
  std::string value;
};

extern template const Type& type_of<EnterStage>();
extern template const Type& type_of<HideScene>();
extern template const Type& type_of<Quit>();
extern template const Type& type_of<ShowScene>();
extern template const Type& type_of<ToggleScene>();

}  // namespace orrery
