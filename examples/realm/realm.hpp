// Realm's state, its commands and its events. The page's client is generated from these.
#pragma once

#include <orrery/contracts/placement.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/game.hpp>
#include <orrery/game/served.hpp>

namespace realm {

using namespace orrery;

enum class Item : std::uint8_t { coin, potion, firepepper, feather };
enum class Boon : std::uint8_t { strength, haste, poison };
enum class Species : std::uint8_t { slime, boar, toad, wisp };

/// A resource: which of the two lands this shard is.
struct Land {
  std::string name;
  std::string beyond;  ///< the shard on the other side of the gate
  Vec2 size{32, 18};
  Vec2 gate;
  Vec2 well;  ///< where heroes begin and recover
  bool gate_is_open = false;
};

struct Hero {
  std::string name;
  int level = 1;
  int experience = 0;
};

struct Mob {
  Species species = Species::slime;
  Vec2 home;
};

struct Vitals {
  int health = 0;
  int most = 0;
};

/// What a hero or a mob is about. Only a hero's own player sees it.
struct Intent {
  std::optional<Vec2> goal;
  Entity foe;
  WallTime next_blow;  ///< by the recorded clock, which unlike a tick means the same on both shards
};

/// Only its player sees it.
struct Inventory {
  std::map<Item, int> items;
};

struct Buffs {
  std::map<Boon, WallTime> until;
};

struct Loot {
  Item item = Item::coin;
  Tick gone = 0;
};

// No client sees these two.
struct Lair {
  Mob mob;
  Entity dweller;
  Tick refilled = 0;
};
/// Stays in the meadow while its hero travels, so that nobody gets a second.
struct Birthright {
  PlayerKey of;
};

struct Join {
  std::string name;
};
struct Walk {
  Vec2 to;
};
struct Attack {
  Entity target;
};
struct Use {
  Item item = Item::potion;
};
struct Say {
  std::string text;
};

struct Joined {
  Entity hero;
};
struct Used {
  int left = 0;
};

struct Struck {
  Entity attacker;
  Entity target;
  int damage = 0;
};
struct Fell {
  std::string hero;
};
struct Looted {
  Item item = Item::coin;
};
struct Crossed {
  std::string to;
};
/// An event, and the command by which the other shard hears of it.
struct Said {
  static constexpr bool for_players = false;

  std::string name;
  std::string text;
  std::string land;
};

/// Without a server, nothing records a clock, and the game's own stands in.
WallTime present(const Serving& serving, Time time);
bool is_under(const Buffs& buffs, Boon boon);

std::vector<PlacedSystem> command_systems();
std::vector<PlacedSystem> creature_systems();
void paint_realm(Painting& painting);

}  // namespace realm
