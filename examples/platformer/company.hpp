// Two foxes in one level: the second's coming and going, and where a fox is put when it is hurt or
// left behind. There is no code for the network: the engine holds the action "online" for each
// player who is connected.
#pragma once

#include "play.hpp"

namespace platformer {

/// How far apart two foxes may be on one machine, in metres along each axis.
inline constexpr Vec2 leash{18, 10};

/// An event: a player's fox is to be put at the checkpoint, or beside the other.
struct Summons {
  enum class Cause : std::uint8_t { joined, hurt, left_behind };

  int player = 0;
  Cause cause = Cause::joined;
  bool to_checkpoint = false;
};

using Foxes = Query<const Hero, const Position, const WalkerState, const Footing>;

// In the order in which they run, after all that can hurt.
void respawn(Actions actions, Events<Hurt> hurts, Resource<Pull> pull,
             Resource<const Progress> progress, Foxes foxes, Emit<Summons> summon);
void keep_together(Time time, Actions actions, Events<Hurt> hurts,
                   Resource<const Progress> progress, Foxes foxes, Emit<Summons> summon);
void drop_in_and_out(Actions actions, Commands<FlipGravity> flips, Foxes foxes,
                     Emit<Summons> summon, Changes changes, Bursts burst);
void answer_summons(Time time, Events<Summons> summonses, Resource<const Progress> progress,
                    Resource<const Pull> pull, Resource<const SolidTiles> solids,
                    Resource<const Space> space, Foxes foxes,
                    Query<const Thing, const Position, const Box> things,
                    Query<Hero, Position, WalkerState> movable, Spawner spawner,
                    Emit<Teleported> teleported, EffectWriter effects, Bursts burst);
void note_footholds(Events<Teleported> moves,
                    Query<Hero, const Position, const WalkerState, const Footing> heroes);

}  // namespace platformer
