#include <orrery/game/control_hints.hpp>

#include <algorithm>

#include <fmt/format.h>

namespace orrery {
namespace {

template <class Matches>
std::string hint_for(const ControlHints& hints, int player, Matches matches) {
  std::string other;
  for (const Binding& binding : hints.bindings.all) {
    if (!matches(binding)) continue;
    for (const Control control : binding.controls) {
      const bool of_pad = std::holds_alternative<Pad>(control);
      std::string label = (binding.shift && !of_pad ? "Shift+" : "") + hints.label(control);
      if (of_pad == hints.on_pad.contains(player)) return label;
      if (other.empty()) other = std::move(label);
    }
  }
  return other;
}

}  // namespace

std::string ControlHints::of(std::string_view action, int player) const {
  return hint_for(*this, player, [&](const Binding& binding) {
    return binding.action == action && (binding.player == player || binding.player == each_player);
  });
}

std::string ControlHints::of_each(std::initializer_list<std::string_view> actions,
                                  int player) const {
  std::vector<std::string> labels;
  for (const std::string_view action : actions) {
    if (std::string one = of(action, player); !one.empty()) labels.push_back(std::move(one));
  }
  const auto all_among = [&](std::initializer_list<Control> group) {
    return labels.size() > 1 && std::ranges::all_of(labels, [&](const std::string& one) {
             return std::ranges::find(group, one, label) != group.end();
           });
  };
  if (all_among({Key::up, Key::down, Key::left, Key::right})) return "Arrows";
  if (all_among({Pad::up, Pad::down, Pad::left, Pad::right})) return "D-pad";
  if (all_among(
          {Pad::left_stick_up, Pad::left_stick_down, Pad::left_stick_left, Pad::left_stick_right}))
    return "L stick";
  if (all_among({Pad::right_stick_up, Pad::right_stick_down, Pad::right_stick_left,
                 Pad::right_stick_right}))
    return "R stick";
  return fmt::to_string(fmt::join(labels, " "));
}

std::string ControlHints::of(const EncodedCommand& command) const {
  return hint_for(*this, std::max(command.player, 0),
                  [&](const Binding& binding) { return binding.command == command; });
}

void ControlHints::note_press(Control control, int player) {
  on_pad.erase(player);
  if (std::holds_alternative<Pad>(control)) on_pad.insert(player);
}

}  // namespace orrery
