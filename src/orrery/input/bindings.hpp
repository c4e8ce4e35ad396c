// A stage's actions, and the controls that give them or give commands.
#pragma once

#include <string>
#include <vector>

#include <orrery/input/device.hpp>
#include <orrery/input/input.hpp>

namespace orrery {

/// As a binding's player: whoever has the gamepad or the mouse. Its keys are player 0's.
inline constexpr int each_player = -2;

/// `{"jump", {Key::space, Pad::south}}` or `{command(OpenGate{}), {Key::g}, "Open the gate"}`. An
/// action with no controls can still come from a script or a bot.
struct Binding {
  Binding(std::string action_name, std::vector<Control> on = {}, int of_player = 0)
      : action(std::move(action_name)), controls(std::move(on)), player(of_player) {}
  Binding(std::string action_name, std::vector<Control> on, std::string shown_as, int of_player = 0)
      : action(std::move(action_name)),
        controls(std::move(on)),
        player(of_player),
        label(std::move(shown_as)) {}
  Binding(EncodedCommand given, std::vector<Control> on, std::string shown_as = {})
      : command(std::move(given)),
        controls(std::move(on)),
        player(command.player),
        label(std::move(shown_as)) {}

  /// Its keys, mouse buttons and wheel count only with Shift, and then for no binding without.
  [[nodiscard]] Binding with_shift() const;
  [[nodiscard]] bool has(Control control) const;

  std::string action;  ///< empty when it gives a command
  EncodedCommand command;
  std::vector<Control> controls;
  int player;
  std::string label;  ///< for the controls screen; empty for one made of its name
  bool shift = false;
};

struct Bindings {
  std::vector<Binding> all;

  [[nodiscard]] bool has_action(std::string_view name) const;
  /// Whether it is bound by itself, without Shift.
  [[nodiscard]] bool uses(Control control) const;
  /// Sorted, each once.
  [[nodiscard]] std::vector<std::string> actions() const;
};

}  // namespace orrery
