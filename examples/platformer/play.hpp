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
struct Facing {
  bool left = false;
};
/// A coin, hazard, checkpoint, goal, lift, chest or monster.
struct Thing {
  LevelRole role = LevelRole::coin;
  std::uint32_t item = 0;  ///< among the level's
};
/// Dust or sparkles. Painters work out each mote from the puff's age.
struct Puff {
  enum class Kind : std::uint8_t { dust, thud, sparkle, magic };
  Kind kind = Kind::dust;
  Tick born = 0;
  Vec2 up;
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

void define_rules(Rules& rules);

Result<> spawn_level(Time time, Resource<const Options> options, Service<Assets> assets,
                     Resource<Space> space, Resource<SolidTiles> solids,
                     Resource<Progress> progress, Spawner spawner);

void flip_gravity(Commands<FlipGravity> flips, Resource<Pull> pull);
void steer(Actions actions, Resource<const Pull> pull, Resource<const Progress> progress,
           Query<WalkerInput, Facing> heroes, Borne effects);
void count_coins(Time time, Commands<CountCoin> coins, Lookup<const Position> positions,
                 Resource<Progress> progress, Spawner spawner);
void touch_things(Time time, Events<SensorEntered> touches, Lookup<const Thing> things,
                  Lookup<const Position> positions, Resource<Progress> progress, Emit<Hurt> hurt,
                  Spawner spawner);
void meet_monsters(Time time, Events<SensorEntered> touches, Lookup<const Thing> things,
                   Lookup<const Position> positions,
                   Query<const Position, const Box, Stride, With<Hero>> heroes, Emit<Hurt> hurt,
                   Spawner spawner);
void finish_on_last_coin(Time time, Query<const Thing> things, Resource<Progress> progress, Cue<Sound> sound);
void respawn(Time time, Events<Hurt> hurts, Resource<const Space> space, Resource<Pull> pull,
             Resource<const Progress> progress, Query<Position, Stride, With<Hero>> heroes,
             Emit<Teleported> teleported, Affects effects, Spawner spawner);
void make_puffs(Time time, Events<Leapt> leaps, Events<Landed> landings,
                Commands<FlipGravity> flips,
                Query<const Position, const Stride, const Footing, With<Hero>> heroes,
                Query<const Puff> puffs, Spawner spawner);
void play_again(Commands<PlayAgain> asked, Resource<const Progress> progress, Stages stages);

}  // namespace platformer
