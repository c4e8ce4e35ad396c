// What the parts of the game share. A number called `player` is 0 for Blue and 1 for Red.
#pragma once

#include <array>

#include <orrery/ecs/system.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/plugins/particles/style.hpp>

namespace skirmish {
using namespace orrery;  // NOLINT(google-build-using-namespace)

struct Options {
  int bots = 1;  ///< 1 plays Red, and 2 both sides
};

enum class Model : std::uint8_t { buggy, tank, mortar, base };

/// In metres and seconds.
struct Specs {
  const char* name = "";
  int price = 0;
  float build_time = 0;
  int health = 0;
  int armour = 0;  ///< taken off each hit
  float width = 0;
  float speed = 0;
  float sight = 0;
  float range = 0;
  int damage = 0;
  float reload = 0;
  float shot_speed = 0;
};

inline constexpr std::array<Specs, 4> all_specs{
    {{"Buggy", 25, 0.5F, 70, 0, 0.8F, 4.6F, 9, 5, 7, 0.45F, 26},
     {"Tank", 60, 1.2F, 220, 3, 1, 2.7F, 8, 6, 32, 1.3F, 22},
     {"Mortar", 80, 1.6F, 80, 0, 1, 2.2F, 7, 12, 50, 3, 12},
     {"Base", 0, 0, 4000, 3, 3.4F, 0, 11, 8, 32, 0.5F, 22}}};
constexpr const Specs& specs_of(Model model) { return all_specs[static_cast<std::size_t>(model)]; }

inline constexpr std::array trainable{Model::buggy, Model::tank, Model::mortar};
inline constexpr std::array<std::string_view, 2> side_names{"Blue", "Red"};
inline constexpr int nobody = -1;
inline constexpr int most_units = 80;
inline constexpr float well_radius = 2.6F;

// Commands. Each acts for the player who gives it.

struct Train {
  Model model = Model::buggy;
  int count = 1;
};
/// To a place, or against the enemy who is seen there.
struct Order {
  std::vector<Entity> units;
  Vec2 place;
};
/// Where new units go.
struct Rally {
  Vec2 place;
};
struct PlayAgain {};

// Components.

/// A vehicle or a base.
struct Unit {
  Model model = Model::buggy;
  int player = 0;
  int health = 0;
  float turret = 0;  ///< radians
  Entity target;
  Entity quarry;                ///< whom it was told to attack
  std::optional<Vec2> resumes;  ///< where it goes once it has nobody to fight
  Tick obeys_until = 0;         ///< it does not stop to fight before this
  Tick flashes_until = 0;
};
struct Round {
  Model from = Model::buggy;
  int player = 0;
  float seconds_left = 0;
};
struct Well {
  float claim = 0;  ///< from -1, where it becomes Blue's, to 1 for Red
  int owner = nobody;
  std::array<int, 2> last_seen{nobody, nobody};  ///< the owner, as each player knows it
};
struct Wreck {
  static constexpr float lasts = 25;
  float width = 0;
  float seconds_left = lasts;
};

// Resources.

struct Camp {
  Vec2 home;
  Vec2 rally;
  int gold = 200;
  int income = 0;  ///< a second
  int army = 0;
  int losses = 0;
  std::vector<Model> queue;
  Tick built = 0;  ///< ticks of work on the first of the queue
  Vec2 ordered_to;
  std::optional<Tick> ordered_at;

  [[nodiscard]] bool can_train(Model model) const {
    return gold >= specs_of(model).price && army + std::ssize(queue) < most_units;
  }
};
struct Match {
  std::array<Camp, 2> camps;
  bool is_over = false;
  int winner = nobody;  ///< also if both bases fall in one tick
};

struct Bot {
  bool plays = false;
  Model saves_for = Model::buggy;
  std::array<int, 3> most_seen{};  ///< of each of the enemy's models at once
  int boldness = 500;              ///< what a raid must be worth to set out
  std::vector<Entity> scouts;
  std::vector<Entity> raid;
  Vec2 goal;
  Entity leader;  ///< in the middle of the raid, for a camera
};
struct Bots {
  std::array<Bot, 2> of;
};

/// A cue.
struct Noise {
  enum class Of : std::uint8_t { gun, cannon, blast, capture };
  Of of = Of::gun;
  Vec2 at;
};

inline std::string kind_of(int player, Model model) {
  return fmt::format("{} {}", side_names[player], specs_of(model).name);
}

System bots();
System orders();
System manoeuvres();
System camps();
System wells();
System training();
System gunnery();
System impacts();
System losses();
void define_particles(ParticleStyles& styles);

}  // namespace skirmish
