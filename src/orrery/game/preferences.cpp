#include <orrery/game/preferences.hpp>

#include <algorithm>

#include <orrery/core/math.hpp>
#include <orrery/core/name.hpp>

namespace orrery {
namespace {

const std::string& name_of_entry(const Preferences::Entry& entry) {
  return std::visit([](const auto& kind) -> const std::string& { return kind.name; }, entry);
}

bool offers(const ChoiceSetting& entry, const std::string& value) {
  return std::ranges::count(entry.options, value, &ChoiceSetting::Option::value) > 0;
}

}  // namespace

template <class Kind, class Apply>
void Preferences::add_entry(Kind entry, Apply apply) {
  const auto known = std::ranges::find(entries_, entry.name, name_of_entry);
  if (known == entries_.end()) {
    entries_.emplace_back(entry);
  } else if (!std::holds_alternative<Kind>(*known)) {
    stop("two settings of different types are named \"{}\". Rename one.", entry.name);
  }
  if (!apply) return;
  apply(value_of(entry));
  listeners_.push_back({entry.name, [this, entry, apply] { apply(value_of(entry)); }});
}

void Preferences::add(SwitchSetting entry, std::function<void(bool)> apply) {
  add_entry(std::move(entry), std::move(apply));
}

void Preferences::add(SliderSetting entry, std::function<void(float)> apply) {
  if (!(entry.least < entry.most))
    stop("the setting \"{}\" needs `least` below `most`.", entry.name);
  add_entry(std::move(entry), std::move(apply));
}

void Preferences::add(ChoiceSetting entry, std::function<void(const std::string&)> apply) {
  if (entry.options.empty()) stop("the setting \"{}\" needs an option.", entry.name);
  if (entry.initial.empty()) entry.initial = entry.options.front().value;
  if (!offers(entry, entry.initial))
    stop("the setting \"{}\" has no option \"{}\" to start with.", entry.name, entry.initial);
  add_entry(std::move(entry), std::move(apply));
}

void Preferences::forget_entries() {
  entries_.clear();
  listeners_.clear();
}

bool Preferences::value_of(const SwitchSetting& entry) const {
  const auto stored = values_.switches.find(entry.name);
  return stored != values_.switches.end() ? stored->second : entry.initial;
}

float Preferences::value_of(const SliderSetting& entry) const {
  const auto stored = values_.sliders.find(entry.name);
  const float value = stored != values_.sliders.end() ? stored->second : entry.initial;
  return value >= entry.least ? lesser(value, entry.most) : entry.least;
}

std::string Preferences::value_of(const ChoiceSetting& entry) const {
  const auto stored = values_.choices.find(entry.name);
  return stored != values_.choices.end() && offers(entry, stored->second) ? stored->second
                                                                          : entry.initial;
}

Result<> Preferences::change(const std::string& name,
                             const std::variant<bool, float, std::string>& value) {
  const auto entry = std::ranges::find(entries_, name, name_of_entry);
  if (entry == entries_.end()) {
    std::vector<std::string> names(entries_.size());
    std::ranges::transform(entries_, names.begin(), name_of_entry);
    return Error{ErrorCode::not_found, unknown_name("setting", name, names)};
  }
  if (entry->index() != value.index()) {
    return Error{ErrorCode::fault, fmt::format("the setting \"{}\" is of another type.", name)};
  }
  if (const auto* on = std::get_if<bool>(&value)) values_.switches[name] = *on;
  if (const auto* level = std::get_if<float>(&value)) values_.sliders[name] = *level;
  if (const auto* choice = std::get_if<std::string>(&value)) values_.choices[name] = *choice;
  for (const Listener& listener : listeners_) {
    if (listener.name == name) listener.apply();
  }
  return {};
}

void Preferences::set_values(SettingValues values) {
  values_ = std::move(values);
  for (const Listener& listener : listeners_) listener.apply();
}

}  // namespace orrery
