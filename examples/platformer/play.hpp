// The game's state and rules. All of it is in the World, so nothing here knows about rewinding.
#pragma once

#include <orrery/orrery.hpp>

namespace platformer {
using namespace orrery;

inline constexpr Vec3 downwards{0, -42, 0};

struct Options {
  std::string level;  ///< a Tiled or LDtk file, from the current folder; empty for our own

  [[nodiscard]] std::filesystem::path level_file() const {
    return level.empty() ? "level.tmx" : std::filesystem::path(".") / level;
  }
};

// Commands.
struct FlipGravity {};
struct PlayAgain {};
struct CountCoin {
  Entity entity;
};

// Components.
struct Hero {};
/// A coin, hazard, checkpoint, goal, lift, chest or monster.
struct Thing {
  LevelRole role = LevelRole::coin;
  std::uint32_t item = 0;  ///< among the level's
};

/// A resource.
struct Progress {
  int coins = 0;
  int all_coins = 0;
  Vec2 restart;       ///< where the hero comes back
  Entity checkpoint;  ///< the last that was touched
  Tick began = 0;
  std::optional<Tick> finished;
};

/// An event.
struct Hurt {};

using Bursts = Emit<Command<Burst>>;

void define_rules(Rules& rules);

Result<> spawn_level(Time time, Resource<const Options> options, Service<Assets> assets,
                     Resource<Space> space, Resource<SolidTiles> solids,
                     Resource<Progress> progress, Spawner spawner);

void flip_gravity(Commands<FlipGravity> flips, Resource<Pull> pull);
void steer(Actions actions, Resource<const Pull> pull, Resource<const Progress> progress,
           Query<WalkerInput, Animator> heroes, Borne effects);
void count_coins(Commands<CountCoin> coins, Lookup<const Position> positions,
                 Resource<Progress> progress, Bursts burst);
void touch_things(Time time, Events<SensorEntered> touches, Lookup<const Thing> things,
                  Lookup<const Position> positions, Resource<Progress> progress, Emit<Hurt> hurt,
                  Bursts burst);
void meet_monsters(Events<SensorEntered> touches, Lookup<const Thing> things,
                   Lookup<const Position> positions,
                   Query<const Position, const Box, Stride, With<Hero>> heroes, Emit<Hurt> hurt,
                   Spawner spawner, Bursts burst, Cue<Sound> sound);
void finish_on_last_coin(Time time, Query<const Thing> things, Resource<Progress> progress,
                         Cue<Sound> sound);
void respawn(Events<Hurt> hurts, Resource<const Space> space, Resource<Pull> pull,
             Resource<const Progress> progress, Query<Position, Stride, With<Hero>> heroes,
             Emit<Teleported> teleported, Affects effects, Bursts burst);
void play_again(Commands<PlayAgain> asked, Resource<const Progress> progress, Stages stages);

}  // namespace platformer
