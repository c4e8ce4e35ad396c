#include <orrery/game/control_hints.hpp>

namespace orrery {
namespace {

template <class Matches>
std::string hint_for(const ControlHints& hints, Matches matches) {
  std::string other;
  for (const Binding& binding : hints.bindings.all) {
    if (!matches(binding)) continue;
    for (const Control control : binding.controls) {
      const bool of_pad = std::holds_alternative<Pad>(control);
      std::string label = (binding.shift && !of_pad ? "Shift+" : "") + hints.label(control);
      if (of_pad == hints.on_pad) return label;
      if (other.empty()) other = std::move(label);
    }
  }
  return other;
}

}  // namespace

std::string ControlHints::of(std::string_view action, int player) const {
  return hint_for(*this, [&](const Binding& binding) {
    return binding.action == action && (binding.player == player || binding.player == each_player);
  });
}

std::string ControlHints::of(const EncodedCommand& command) const {
  return hint_for(*this, [&](const Binding& binding) { return binding.command == command; });
}

}  // namespace orrery
