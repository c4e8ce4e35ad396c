// Lets rules, plans and scripts make sounds: `other.does(Sound{"coin"})`.
#pragma once

#include <orrery/contracts/sound.hpp>
#include <orrery/game/plugin.hpp>

namespace orrery {

/// Gives each Sound command as a cue, late in the tick. It notes where the entity is, so one that a
/// rule despawns in the same breath is still heard from its place.
class SoundCommands final : public Plugin {
 public:
  void install(Setup& setup) override;
};

}  // namespace orrery
