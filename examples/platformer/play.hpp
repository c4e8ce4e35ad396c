// The game's state and rules. All of it is in the World, so nothing here knows about rewinding.
#pragma once

#include <orrery/orrery.hpp>

namespace platformer {
using namespace orrery;

inline constexpr Vec3 downwards{0, -42, 0};
inline constexpr Vec2 hero_size = LevelOptions{}.hero_size;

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
  Entity finder;
};

/// Where a fox stood on ground that does not move.
struct Foothold {
  Vec2 place;
  float up = 1;  ///< -1 on a ceiling
};

// Components.
struct Hero {
  int player = 0;
  Tick joined = 0;
  Tick steered = 0;                  ///< when its player last asked anything of it
  std::optional<Foothold> foothold;  ///< the latest
};
/// A coin, hazard, checkpoint, goal, lift, chest or monster.
struct Thing {
  LevelRole role = LevelRole::coin;
  std::uint32_t item = 0;  ///< among the level's
};

// Resources.
struct Progress {
  /// Of two places, the one with more of this is ahead.
  [[nodiscard]] float how_far(Vec2 place) const { return length(place - start); }

  int coins = 0;
  int all_coins = 0;
  std::array<int, 2> shares{};  ///< of the coins, by player
  Vec2 start;
  Vec2 restart;       ///< where a fox comes back
  Entity checkpoint;  ///< the one that is lit
  Tick began = 0;
  std::optional<Tick> finished;
};
struct LastFlip {
  int player = 0;
  Tick settles = 0;  ///< until then, the other player's flip is taken to be the same wish
};

// Events.
struct Hurt {
  Entity hero;
};
struct Flipped {
  Entity hero;  ///< who did it
};
/// A coin is counted, a checkpoint lit or the goal reached: once, however many foxes touch it.
struct Claimed {
  Entity thing;
  LevelRole role = LevelRole::coin;
};

using Bursts = Emit<Command<Burst>>;

void define_rules(Rules& rules);

Entity spawn_fox(const Spawner& spawner, int player, Vec2 place, Tick now);
Result<> spawn_level(Time time, Resource<const Options> options, Service<Assets> assets,
                     Resource<Space> space, Resource<SolidTiles> solids,
                     Resource<Progress> progress, Spawner spawner);

void flip_gravity(Time time, Commands<FlipGravity> flips, Query<const Hero> heroes,
                  Resource<Pull> pull, Resource<LastFlip> last, Emit<Flipped> flipped);
void steer(Time time, Actions actions, Resource<const Pull> pull, Resource<const Progress> progress,
           Query<Hero, WalkerInput, Animator> heroes, EffectReader effects);
void count_coins(Commands<CountCoin> coins, Lookup<const Position> positions,
                 Lookup<const Hero> heroes, Resource<Progress> progress, Emit<Claimed> claimed,
                 Bursts burst);
void touch_things(Time time, Events<SensorEntered> touches, Lookup<const Thing> things,
                  Lookup<const Position> positions, Query<const Hero> heroes,
                  Resource<Progress> progress, Emit<Hurt> hurt, Emit<Claimed> claimed,
                  Bursts burst);
void meet_monsters(Events<SensorEntered> touches, Lookup<const Thing> things,
                   Lookup<const Position> positions,
                   Query<const Position, const Box, WalkerState, With<Hero>> heroes,
                   Emit<Hurt> hurt, Spawner spawner, Bursts burst, Cue<Sound> sound);
void finish_on_last_coin(Time time, Query<const Thing> things, Resource<Progress> progress,
                         Cue<Sound> sound);
void fall_out(Resource<const Space> space, Resource<const Pull> pull,
              Query<const Position, With<Hero>> heroes, Emit<Hurt> hurt);
void play_again(Commands<PlayAgain> asked, Resource<const Progress> progress, Stages stages);

}  // namespace platformer
