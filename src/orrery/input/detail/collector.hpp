// Turns the events of devices, which come at any time, into the Input of ticks.
//
//     const Gesture gesture = collector.note(event);
//     if (a_menu_takes(event)) return;
//     collector.hold(gesture);
//     for (auto& command : collector.commands_for(gesture, bindings)) collector.give(command);
#pragma once

#include <orrery/input/detail/devices.hpp>

namespace orrery {

class InputCollector {
 public:
  /// Every event comes here first, whoever takes it, so that nothing stays held that was let go.
  Gesture note(const DeviceEvent& event);
  /// The gesture is the game's: its control holds the actions that it is bound to.
  void hold(const Gesture& gesture);
  /// The commands that a press is bound to, each with its player. Of the wheel, for each notch.
  [[nodiscard]] std::vector<EncodedCommand> commands_for(const Gesture& gesture,
                                                         const Bindings& bindings) const;
  /// The local ones among them.
  [[nodiscard]] std::vector<EncodedCommand> local_commands_for(const Gesture& gesture,
                                                               const Bindings& bindings) const;
  /// For the next tick. A local command never enters an Input, and is dropped.
  void give(EncodedCommand command);

  /// For when a menu takes the input. A control counts again once `hold` has it again.
  void let_go();
  /// Forgets the presses that no tick has taken.
  void discard_presses();
  void discard_commands() { commands_.clear(); }

  /// Whether the control is down and the game's.
  [[nodiscard]] bool holds(Control control) const;
  /// Whether the next tick would have any input.
  [[nodiscard]] bool has_input(const Bindings& bindings) const;
  /// Whether any control is held or has been pressed since the last tick, bound or not.
  [[nodiscard]] bool is_in_use() const { return !held_.empty() || !commands_.empty(); }
  /// The input of the next tick. A press waits until a tick takes it, so a tap is seen by exactly
  /// one tick, however short it was and however many ticks its frame has.
  Input take(const Bindings& bindings);

  [[nodiscard]] Devices& devices() { return devices_; }
  [[nodiscard]] const Devices& devices() const { return devices_; }

 private:
  struct Held {
    Gesture gesture;  ///< as it began, with the amount that it has now
    int tapped = 0;   ///< the greatest amount of a press that no tick has seen
  };
  [[nodiscard]] Held* find(const Gesture& gesture);
  [[nodiscard]] std::vector<HeldAction> actions(const Bindings& bindings) const;
  void forget_released();

  Devices devices_;
  std::vector<Held> held_;
  std::vector<EncodedCommand> commands_;
};

}  // namespace orrery
