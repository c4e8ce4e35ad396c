// What to tell a player to press: `painting.shared<ControlHints>().of("jump")`. It follows their
// rebinding and their keyboard's layout, and names a gamepad's button once they use one.
#pragma once

#include <functional>
#include <set>

#include <orrery/input/labels.hpp>

namespace orrery {

struct ControlHints {
  // Both are empty if nothing is bound.
  [[nodiscard]] std::string of(std::string_view action, int player = 0) const;
  [[nodiscard]] std::string of(const EncodedCommand& command) const;

  /// For several at once: "W A S D", "Arrows" or "L stick".
  [[nodiscard]] std::string of_each(std::initializer_list<std::string_view> actions,
                                    int player = 0) const;

  void note_press(Control control, int player);

  Bindings bindings;
  std::size_t own = 0;  ///< how many of the first are the stage's, and not the standard ones
  std::function<std::string(Control)> label = [](Control control) { return label_of(control); };
  std::set<int> on_pad;  ///< the players whose last press was a gamepad's
};

}  // namespace orrery
