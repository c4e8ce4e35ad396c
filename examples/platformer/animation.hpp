// The fox's and the coins' clips, and dust and sparkles. All of it follows from game time.
#pragma once

#include "play.hpp"

namespace platformer {

void define_figures(Figures& figures);
void define_particles(ParticleStyles& styles);

void pose_hero(Resource<const Progress> progress,
               Query<Animator, const WalkerState, const Footing, With<Hero>> heroes);
void raise_dust(Events<FrameEvent> steps, Events<Leapt> leaps, Events<Landed> landings,
                Events<Flipped> flips, Query<const Box, const WalkerState, With<Hero>> heroes,
                Bursts burst);

}  // namespace platformer
