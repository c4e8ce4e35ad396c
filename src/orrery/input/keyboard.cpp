#include <orrery/input/keyboard.hpp>

#include <algorithm>

namespace orrery {

void Keyboard::press(Key key) {
  if (is_down(key)) return;
  down_.set(static_cast<std::size_t>(key));
  presses_.push_back(key);
}

bool Keyboard::has_input(const Bindings& bindings) const {
  return Keyboard(*this).take(bindings) != Input();
}

Input Keyboard::take(const Bindings& bindings) {
  const auto was_pressed = [&](Key key) { return std::ranges::count(presses_, key) > 0; };
  Input input;
  for (const Binding& binding : bindings.all) {
    const bool pressed = std::ranges::any_of(binding.keys, was_pressed);
    const bool down = std::ranges::any_of(binding.keys, [&](Key key) { return is_down(key); });
    if (!binding.action.empty() && (pressed || down)) {
      input.held.push_back({binding.action, binding.player, pressed});
    }
  }
  for (const Key key : presses_) {
    for (const Binding& binding : bindings.all) {
      if (binding.action.empty() && std::ranges::count(binding.keys, key) > 0) {
        input.commands.push_back(binding.command);
      }
    }
  }
  presses_.clear();
  return input;
}

}  // namespace orrery
