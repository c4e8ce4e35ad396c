// The game's sounds, which compose.py makes. None of this knows about rewinding.
#pragma once

#include "play.hpp"

namespace platformer {

/// It goes before `touch_things`, to see what a touch is about to change.
void sound_finds(Commands<CountCoin> coins, Events<SensorEntered> touches,
                 Lookup<const Thing> things, Resource<const Progress> progress, Cue<Sound> sound);
void sound_moves(Events<Leapt> leaps, Events<Landed> landings, Commands<FlipGravity> flips,
                 Events<Teleported> restarts, Cue<Sound> sound);
void choose_music(Resource<const Progress> progress, Resource<Music> music);

Result<> add_sounds(Scenes& scenes);

}  // namespace platformer
