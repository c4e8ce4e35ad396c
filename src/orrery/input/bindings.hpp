// A stage's actions, and the keys that give them or give commands.
#pragma once

#include <string>
#include <vector>

#include <orrery/input/input.hpp>
#include <orrery/input/key.hpp>

namespace orrery {

/// `{"jump", {Key::space, Key::w}}` or `{command(OpenGate{}), {Key::g}}`. An action with no keys
/// can still come from a script or a bot.
struct Binding {
  Binding(std::string action_name, std::vector<Key> on_keys = {}, int of_player = 0)
      : action(std::move(action_name)), keys(std::move(on_keys)), player(of_player) {}
  Binding(EncodedCommand given, std::vector<Key> on_keys)
      : command(std::move(given)), keys(std::move(on_keys)), player(command.player) {}

  std::string action;  ///< empty when it gives a command
  EncodedCommand command;
  std::vector<Key> keys;
  int player;
};

struct Bindings {
  std::vector<Binding> all;

  [[nodiscard]] bool has_action(std::string_view name) const;
  [[nodiscard]] bool uses(Key key) const;
  /// Sorted, each once.
  [[nodiscard]] std::vector<std::string> actions() const;
};

}  // namespace orrery
