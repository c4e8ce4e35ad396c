#include <orrery/input/detail/collector.hpp>

#include <algorithm>

namespace orrery {

InputCollector::Held* InputCollector::find(const Gesture& gesture) {
  const auto found = std::ranges::find_if(held_, [&](const Held& held) {
    return held.gesture.amount > 0 && held.gesture.control == gesture.control &&
           held.gesture.pad == gesture.pad;
  });
  return found != held_.end() ? &*found : nullptr;
}

void InputCollector::forget_released() {
  std::erase_if(held_,
                [](const Held& held) { return held.gesture.amount == 0 && held.tapped == 0; });
}

Gesture InputCollector::note(const DeviceEvent& event) {
  const Gesture gesture = devices_.note(event);
  if (Held* held = find(gesture)) {
    held->gesture.amount = gesture.amount;
    if (held->tapped > 0) held->tapped = std::max(held->tapped, gesture.amount);
  }
  if (const auto* plugged = std::get_if<PadPlugged>(&event)) {
    for (Held& held : held_) {
      const std::optional<Control>& control = held.gesture.control;
      if (control && std::holds_alternative<Pad>(*control) && held.gesture.pad == plugged->pad) {
        held.gesture.amount = 0;
      }
    }
  }
  if (std::holds_alternative<FocusLost>(event)) let_go();
  forget_released();
  return gesture;
}

void InputCollector::hold(const Gesture& gesture) {
  if (!gesture.control || gesture.amount == 0 || gesture.stroke == Stroke::repeat) return;
  if (find(gesture) != nullptr) return;
  Held held{gesture, gesture.amount};
  if (std::holds_alternative<Wheel>(*gesture.control)) {
    held.gesture.amount = 0;
    held.tapped = full_amount;
  }
  held_.push_back(held);
}

std::vector<EncodedCommand> InputCollector::commands_for(const Gesture& gesture,
                                                         const Bindings& bindings) const {
  std::vector<EncodedCommand> commands;
  if (!gesture.control || gesture.stroke != Stroke::press) return commands;
  const int presses = std::holds_alternative<Wheel>(*gesture.control) ? gesture.amount : 1;
  for (int press = 0; press < presses; ++press) {
    for (const Binding& binding : bindings.all) {
      if (!binding.action.empty()) continue;
      if (const std::optional<int> player = devices_.player_for(gesture, binding, bindings)) {
        commands.push_back(binding.command);
        commands.back().player = *player;
      }
    }
  }
  return commands;
}

std::vector<EncodedCommand> InputCollector::local_commands_for(const Gesture& gesture,
                                                               const Bindings& bindings) const {
  std::vector<EncodedCommand> commands = commands_for(gesture, bindings);
  std::erase_if(commands, [](const EncodedCommand& command) { return !command.local(); });
  return commands;
}

void InputCollector::give(EncodedCommand command) {
  if (!command.local()) commands_.push_back(std::move(command));
}

void InputCollector::let_go() {
  for (Held& held : held_) held.gesture.amount = 0;
  forget_released();
}

void InputCollector::discard_presses() {
  for (Held& held : held_) held.tapped = 0;
  forget_released();
}

std::vector<HeldAction> InputCollector::actions(const Bindings& bindings) const {
  std::vector<HeldAction> all;
  for (const Binding& binding : bindings.all) {
    if (binding.action.empty()) continue;
    for (const Held& held : held_) {
      const std::optional<int> player = devices_.player_for(held.gesture, binding, bindings);
      if (!player) continue;
      auto action = std::ranges::find_if(all, [&](const HeldAction& one) {
        return one.player == *player && one.action == binding.action;
      });
      if (action == all.end()) action = all.insert(action, {binding.action, *player, false, 0});
      action->again |= held.tapped > 0;
      action->amount =
          std::max(action->amount, held.gesture.amount > 0 ? held.gesture.amount : held.tapped);
    }
  }
  return all;
}

bool InputCollector::holds(Control control) const {
  return std::ranges::any_of(held_, [&](const Held& held) {
    return held.gesture.amount > 0 && held.gesture.control == control;
  });
}

bool InputCollector::has_input(const Bindings& bindings) const {
  return !commands_.empty() || !actions(bindings).empty();
}

Input InputCollector::take(const Bindings& bindings) {
  Input input{actions(bindings), std::exchange(commands_, {})};
  discard_presses();
  return input;
}

}  // namespace orrery
