// Events for a collector, as Play would pass them on.
#pragma once

#include <orrery/input/detail/collector.hpp>
#include <orrery/rules/commands.hpp>

#include "support/files.hpp"

namespace orrery::testing::input {

struct Shout {
  int loudness = 0;
};
struct Peek {
  static constexpr bool local = true;
};

using Held = std::vector<HeldAction>;

struct Hands {
  Gesture send(const DeviceEvent& event) {
    const Gesture gesture = collector.note(event);
    collector.hold(gesture);
    for (const auto& command : collector.commands_for(gesture, bindings)) collector.give(command);
    return gesture;
  }
  Gesture move(Control control, float amount, int pad = 0) {
    return send(ControlMoved{control, amount, false, pad});
  }
  void tap(Control control, int pad = 0) {
    move(control, 1, pad);
    move(control, 0, pad);
  }
  Input tick() { return collector.take(bindings); }
  std::optional<int> player_of(int pad) const {
    return collector.devices().player_of(ControlMoved{.control = Pad::south, .pad = pad}, bindings);
  }

  Bindings bindings;
  InputCollector collector;
};

}  // namespace orrery::testing::input
