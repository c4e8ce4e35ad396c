// What circlebomb is made of. Lengths are in metres and times in ticks, of which a second has 60.
#pragma once

#include <optional>
#include <vector>

#include <orrery/contracts/placement.hpp>
#include <orrery/game/stage.hpp>

namespace circlebomb {
using namespace orrery;

inline constexpr Rect arena{{0.5F, 1}, {31.5F, 16.5F}};
inline constexpr int most_bombs = 3;  ///< of the hero's, lit at one time
inline constexpr int fuse_ticks = 80;
inline constexpr int chain_ticks = 9;  ///< the fuse that a blast lights
inline constexpr int growth_ticks = 10;
inline constexpr int hatching_ticks = 70;
inline constexpr int shield_ticks = 150;
inline constexpr float bomb_reach = 3;

struct Options {
  int wave = 1;  ///< the first
  int lives = 3;
};

/// Whatever a blast can hit.
struct Body {
  float radius = 0.45F;
};

struct Hero {
  Vec2 facing{0, -1};
  int shield = 0;  ///< ticks for which nothing hurts
};

struct Bomb {
  int fuse = 0;   ///< 0 while unlit
  int chain = 1;  ///< its place in a chain of explosions
  bool dropped = false;
};

enum class Breed { blob, dart, brute };

struct Monster {
  Breed breed = Breed::blob;
  Vec2 heading{1, 0};
  int chain = 0;  ///< of the blast that killed it
};

/// A monster that has this is harmless, and cannot be hit.
struct Hatching {
  int left = hatching_ticks;
};

struct Blast {
  float reach = bomb_reach;
  int chain = 1;
  std::optional<Breed> of_monster;  ///< a monster's burst spares the hero
};

/// Only ever triggered.
struct Hit {
  int chain = 1;
  bool hurts_hero = true;
};

/// The entity goes when its ticks reach its span.
struct Age {
  int span = 0;
  int ticks = 0;
};

struct Scorch {};

/// Points, shown where they were won.
struct Prize {
  int points = 0;
  int chain = 1;
};

// Resources.

struct Tally {
  int score = 0;
  int lives = 0;
  int longest_chain = 0;
  int wave = 0;
  Tick wave_began = 0;
  std::optional<Tick> ended;
};

/// Carried from one game to the next.
struct Best {
  int score = 0;
};

/// How far a blast has got.
float radius_of(const Blast& blast, float ticks);

std::vector<PlacedSystem> rules();

}  // namespace circlebomb
