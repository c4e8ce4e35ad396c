// Entries of the settings screen. They belong to the person, not to the game's state: no system
// reads them. What must change the simulation is a command.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery {

// An entry's name is both its label, shown through the string table, and what it is stored under.

struct SwitchSetting {
  std::string name;
  bool initial = false;
  std::string group = "Game";
};

struct SliderSetting {
  std::string name;
  float initial = 1;
  float least = 0;
  float most = 1;
  float step = 0.05F;
  bool percent = true;  ///< shows 0.5 as 50%
  std::string group = "Game";
};

struct ChoiceSetting {
  struct Option {
    std::string value;
    std::string label;  ///< the value, if empty
  };
  std::string name;
  std::vector<Option> options;
  std::string initial;  ///< the first option, if empty
  std::string group = "Game";
};

/// What the person has changed, also of entries that no stage has added yet.
struct SettingValues {
  std::map<std::string, bool> switches;
  std::map<std::string, float> sliders;
  std::map<std::string, std::string> choices;

  friend bool operator==(const SettingValues&, const SettingValues&) = default;
};

class Preferences {
 public:
  using Entry = std::variant<SwitchSetting, SliderSetting, ChoiceSetting>;

  /// `apply` is called now, and whenever the value changes. A name that is added twice is listed
  /// once.
  void add(SwitchSetting entry, std::function<void(bool)> apply);
  void add(SliderSetting entry, std::function<void(float)> apply);
  void add(ChoiceSetting entry, std::function<void(const std::string&)> apply);
  /// The values stay.
  void forget_entries();
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  // A stored value that the entry does not allow reads as the nearest, or as the initial one.
  [[nodiscard]] bool value_of(const SwitchSetting& entry) const;
  [[nodiscard]] float value_of(const SliderSetting& entry) const;
  [[nodiscard]] std::string value_of(const ChoiceSetting& entry) const;
  /// Fails unless there is an entry of that name and type.
  Result<> change(const std::string& name, const std::variant<bool, float, std::string>& value);

  [[nodiscard]] const SettingValues& values() const { return values_; }
  /// Replaces them all, and applies them.
  void set_values(SettingValues values);

 private:
  struct Listener {
    std::string name;
    std::function<void()> apply;
  };
  template <class Kind, class Apply>
  void add_entry(Kind entry, Apply apply);

  std::vector<Entry> entries_;
  std::vector<Listener> listeners_;
  SettingValues values_;
};

}  // namespace orrery
