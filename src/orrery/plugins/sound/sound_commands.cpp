#include <orrery/plugins/sound/sound_commands.hpp>

#include <orrery/contracts/placement.hpp>
#include <orrery/game/cue.hpp>
#include <orrery/game/last_places.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery {
namespace {

void give_sounds(Commands<Sound> asked, Lookup<const Position> positions,
                 Resource<const LastPlaces> last_places, Cue<Sound> cue) {
  for (const Command<Sound>& one : asked) {
    Sound sound = one.value;
    const Position* position = positions.get(sound.entity);
    const LastPlaces::Entry* last = last_places->find(sound.entity);
    if (position == nullptr && last != nullptr) position = &last->position;
    if (position != nullptr && !sound.at) sound.at = position->xy();
    cue(sound, sound.entity);
  }
}

}  // namespace

void SoundCommands::install(Setup& setup) {
  keep_last_places<Sound>(setup);
  setup.add(at_end_of(Phase::post_update, System("commands of sound", give_sounds)));
}

}  // namespace orrery
