#include <orrery/input/bindings.hpp>

#include <algorithm>
#include <set>

namespace orrery {

Binding Binding::with_shift() const {
  Binding shifted = *this;
  shifted.shift = true;
  return shifted;
}

bool Binding::has(Control control) const {
  return std::ranges::find(controls, control) != controls.end();
}

bool Bindings::has_action(std::string_view name) const {
  return !name.empty() && std::ranges::find(all, name, &Binding::action) != all.end();
}

bool Bindings::uses(Control control) const {
  return std::ranges::any_of(all, [&](const Binding& binding) {
    return binding.has(control) && (!binding.shift || std::holds_alternative<Pad>(control));
  });
}

std::vector<std::string> Bindings::actions() const {
  std::set<std::string> names;
  for (const Binding& binding : all) {
    if (!binding.action.empty()) names.insert(binding.action);
  }
  return {names.begin(), names.end()};
}

}  // namespace orrery
