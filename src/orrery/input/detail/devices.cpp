#include <orrery/input/detail/devices.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

/// How far a control may be from its rest and give nothing.
float dead_zone_of(Control control) {
  const Pad* pad = std::get_if<Pad>(&control);
  if (pad == nullptr || *pad < Pad::left_trigger) return 0;
  return *pad <= Pad::right_trigger ? 0.1F : 0.25F;
}

int hundredths(float travel, float dead_zone, bool was_out) {
  constexpr float rim = 0.95F;  // a worn stick does not reach 1
  // It must get a little further to come out, so that a trembling one is no row of presses.
  constexpr float tremble = 0.03F;
  if (travel <= dead_zone + (was_out ? 0 : tremble)) return 0;
  const float share = lesser((travel - dead_zone) / (rim - dead_zone), 1);
  return std::max(1, static_cast<int>(std::lround(share * full_amount)));
}

}  // namespace

Gesture Devices::note(const DeviceEvent& event) {
  if (const auto* moved = std::get_if<ControlMoved>(&event)) return move(*moved);
  if (const auto* pointed = std::get_if<PointerMoved>(&event)) pointer_ = pointed->where;
  if (std::holds_alternative<FocusLost>(event)) moved_.clear();
  if (const auto* plugged = std::get_if<PadPlugged>(&event)) {
    seats_.note(*plugged);
    std::erase_if(moved_, [&](const Moved& one) {
      return std::holds_alternative<Pad>(one.control) && one.pad == plugged->pad;
    });
  }
  return {};
}

Gesture Devices::move(const ControlMoved& moved) {
  const bool on_pad = std::holds_alternative<Pad>(moved.control);
  Gesture gesture{.control = moved.control,
                  .pad = on_pad ? moved.pad : 0,
                  .shift = shift(),
                  .mouse_player = mouse_player_};
  const float travel = moved.amount > 0 ? moved.amount : 0;  // also for a NaN
  if (std::holds_alternative<Wheel>(moved.control)) {
    constexpr float most_notches = 32;
    gesture.amount = static_cast<int>(std::ceil(lesser(travel, most_notches)));
    gesture.stroke = gesture.amount > 0 ? Stroke::press : Stroke::none;
    return gesture;
  }
  if (on_pad && !seats_.player_of(moved.pad)) seats_.note({moved.pad, {}});

  const auto before = std::ranges::find_if(moved_, [&](const Moved& one) {
    return one.control == moved.control && one.pad == gesture.pad;
  });
  const bool was_out = before != moved_.end();
  const bool was_down = was_out && before->down;
  if (was_out) moved_.erase(before);
  const bool down = was_down ? travel >= 0.3F : travel > 0.5F;
  gesture.amount = hundredths(travel, dead_zone_of(moved.control), was_out);
  if (gesture.amount > 0) moved_.push_back({moved.control, gesture.pad, down, gesture.amount});

  if (down && !on_pad && (was_down || moved.repeat)) {
    gesture.stroke = Stroke::repeat;
  } else if (down != was_down) {
    gesture.stroke = down ? Stroke::press : Stroke::release;
  }
  return gesture;
}

std::vector<Gesture> Devices::held() const {
  std::vector<Gesture> all;
  all.reserve(moved_.size());
  for (const Moved& one : moved_)
    all.push_back({one.control, Stroke::none, one.amount, one.pad, shift(), mouse_player_});
  return all;
}

bool Devices::is_down(Control control) const {
  return std::ranges::any_of(moved_,
                             [&](const Moved& one) { return one.down && one.control == control; });
}

std::optional<int> Devices::player_of(const DeviceEvent& event, const Bindings& bindings) const {
  if (const auto* plugged = std::get_if<PadPlugged>(&event)) return seats_.player_of(plugged->pad);
  if (std::holds_alternative<PointerMoved>(event)) return mouse_player_;
  const auto* moved = std::get_if<ControlMoved>(&event);
  if (moved == nullptr) return 0;
  if (std::holds_alternative<Pad>(moved->control)) return seats_.player_of(moved->pad);
  if (!std::holds_alternative<Key>(moved->control)) return mouse_player_;
  for (const Binding& binding : bindings.all) {
    const Gesture gesture{.control = moved->control, .shift = shift()};
    if (const std::optional<int> player = player_for(gesture, binding, bindings)) return player;
  }
  return 0;
}

std::optional<int> Devices::player_for(const Gesture& gesture, const Binding& binding,
                                       const Bindings& bindings) const {
  if (!gesture.control || !binding.has(*gesture.control)) return std::nullopt;
  const Control control = *gesture.control;
  const bool on_pad = std::holds_alternative<Pad>(control);
  const bool is_key = std::holds_alternative<Key>(control);
  const std::optional<int> holder = on_pad ? seats_.player_of(gesture.pad) : gesture.mouse_player;
  const auto is_holders = [&](const Binding& one) {
    return is_key || (holder && (one.player == *holder || one.player == each_player));
  };
  if (!is_holders(binding)) return std::nullopt;
  if (!on_pad && binding.shift != gesture.shift) {
    const auto takes_it = [&](const Binding& one) {
      return one.shift && one.has(control) && is_holders(one);
    };
    if (binding.shift || std::ranges::any_of(bindings.all, takes_it)) return std::nullopt;
  }
  return is_key ? std::max(binding.player, 0) : holder;
}

}  // namespace orrery
