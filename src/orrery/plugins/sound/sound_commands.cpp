#include <orrery/plugins/sound/sound_commands.hpp>

#include <orrery/contracts/placement.hpp>
#include <orrery/game/cue.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery {
namespace {

void give_sounds(Commands<Sound> asked, Lookup<const Position> positions, Cue<Sound> cue) {
  for (const Command<Sound>& one : asked) {
    Sound sound = one.value;
    const Position* position = positions.get(sound.entity);
    if (position != nullptr && !sound.at) sound.at = position->xy();
    cue(sound, sound.entity);
  }
}

}  // namespace

void SoundCommands::install(Setup& setup) {
  setup.add(during(Phase::post_update, System("commands of sound", give_sounds)));
}

}  // namespace orrery
