// The file beside a game's saves that keeps a person's settings and controls.
#pragma once

#include <orrery/game/preferences.hpp>
#include <orrery/input/rebinding.hpp>
#include <orrery/saves/slots.hpp>

namespace orrery {

struct UserSettings {
  int version = 1;
  SettingValues values;
  Rebinding controls;

  friend bool operator==(const UserSettings&, const UserSettings&) = default;
};

/// A file that cannot be read is reported and moved aside, so that the next store does not destroy
/// it, and play goes on with the defaults.
UserSettings load_settings(const SaveSlots& slots);
Result<> store_settings(const SaveSlots& slots, const UserSettings& settings);

}  // namespace orrery
