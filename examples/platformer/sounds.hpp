// The game's sounds, which compose.py makes. None of this knows about rewinding.
#pragma once

#include "company.hpp"

namespace platformer {

void sound_finds(Events<Claimed> claims, Resource<const Progress> progress, Cue<Sound> sound);
void sound_moves(Events<Leapt> leaps, Events<Landed> landings, Events<Flipped> flips,
                 Cue<Sound> sound);
void sound_summons(Events<Summons> summonses, Query<const Hero> heroes, Cue<Sound> sound);
void choose_music(Resource<const Progress> progress, Resource<Music> music);

Result<> add_sounds(Scenes& scenes);

}  // namespace platformer
