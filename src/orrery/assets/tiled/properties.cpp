#include <orrery/assets/tiled/properties.hpp>

#include <algorithm>
#include <map>

namespace orrery::tiled {

Properties::Properties(std::vector<Property> properties) {
  std::map<std::string_view, std::size_t> first_named;
  for (std::size_t index = 0; index < properties.size(); ++index) {
    first_named.emplace(properties[index].name, index);
  }
  sorted_.reserve(first_named.size());
  for (const auto& entry : first_named) sorted_.push_back(std::move(properties[entry.second]));
}

const Property* Properties::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(sorted_, name, std::less{}, &Property::name);
  return found != sorted_.end() && found->name == name ? &*found : nullptr;
}

bool Properties::flag(std::string_view name, bool fallback) const {
  const auto* value = get<bool>(name);
  return value != nullptr ? *value : fallback;
}

float Properties::number(std::string_view name, float fallback) const {
  if (const auto* whole = get<std::int64_t>(name)) return static_cast<float>(*whole);
  const auto* value = get<double>(name);
  return value != nullptr ? static_cast<float>(*value) : fallback;
}

std::string_view Properties::text(std::string_view name, std::string_view fallback) const {
  const auto* value = get<std::string>(name);
  return value != nullptr ? std::string_view(*value) : fallback;
}

const Properties& Properties::members(std::string_view name) const {
  static const Properties none;
  const auto* value = get<Properties>(name);
  return value != nullptr ? *value : none;
}

void Properties::inherit(const Properties& defaults) {
  if (defaults.sorted_.empty()) return;
  for (const Property& property : defaults.sorted_) sorted_.push_back(property);
  *this = Properties(std::move(sorted_));
}

}  // namespace orrery::tiled
