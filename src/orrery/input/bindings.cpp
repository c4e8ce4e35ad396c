#include <orrery/input/bindings.hpp>

#include <algorithm>
#include <set>

namespace orrery {

bool Bindings::has_action(std::string_view name) const {
  return !name.empty() && std::ranges::find(all, name, &Binding::action) != all.end();
}

bool Bindings::uses(Key key) const {
  return std::ranges::any_of(
      all, [&](const Binding& binding) { return std::ranges::count(binding.keys, key) > 0; });
}

std::vector<std::string> Bindings::actions() const {
  std::set<std::string> names;
  for (const Binding& binding : all) {
    if (!binding.action.empty()) names.insert(binding.action);
  }
  return {names.begin(), names.end()};
}

}  // namespace orrery
