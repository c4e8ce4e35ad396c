// A later version of the game in old_keep/, with every kind of change.
#pragma once

#include <orrery/core/list.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/rules/commands.hpp>

namespace keep {
using namespace orrery;

struct Options {
  bool moat = true;  // added
  int guards = 1;    // widened
};
enum class Mood { calm, bored, angry, routed };  // one inserted, one renamed
struct Spear {};
struct Blade {  // was Sword
  double sharpness = 0;
};
struct Bow {
  List<int> arrows;  // was a vector of bytes
};
struct Health {  // was Life, and had armour
  Mood mood = Mood::bored;
  std::int64_t points = 0;  // was hp
  int shield = 4;           // added
};
struct Guard {
  std::optional<Entity> captain;           // was not optional
  std::variant<Spear, Bow, Blade> weapon;  // in another order
  std::string name;
};
struct OldPurse {
  int gold = 0;
  int cents = 0;
};
struct Purse {
  std::int64_t cents = 0;
};
struct Bell {
  int stroke = 0;
};
struct Tower {
  int rung = 0;
};
struct Ears {
  std::vector<int> heard;
};
struct Weather {
  int wind = 0;
};
struct Wage {  // was Pay
  int gold = 0;
};

struct Ringer : Plugin {
  void install(Setup& setup) override {
    setup.add(
        System("ring", [](Resource<Tower> tower, Emit<Bell> bells) { bells({++tower->rung}); }));
  }
};
struct Listener : Plugin {
  void install(Setup& setup) override {
    setup.add(System("listen", [](Resource<Ears> ears, Events<Bell> bells) {
      for (const Bell& bell : bells) ears->heard.push_back(bell.stroke);
    }));
  }
};
struct Windy : Plugin {
  void install(Setup& setup) override { setup.world().set_resource(Weather{9}); }
};

inline void muster(World& world) {
  const Entity captain =
      world.spawn(Health{Mood::calm, 30}, Guard{Entity{}, Blade{7}, "captain"}, Purse{250});
  for (int i = 0; i < world.resource<Options>()->guards; ++i) {
    const std::array moods{Mood::calm, Mood::angry, Mood::routed};
    world.spawn(Health{moods[i % 3], 10 + i},
                Guard{captain, Bow{{1, 2, 200}}, "guard " + std::to_string(i)});
  }
  world.despawn(world.spawn(Health{}));
}

inline Migrations migrations() {
  return Migrations()
      .rename<Health>("Life")
      .rename<Health>("hp", "points")
      .rename<Mood>("fleeing", "routed")
      .rename<Blade>("Sword")
      .rename<Wage>("Pay")
      .rename<Wage>("amount", "gold")
      .rename_stage("yard", "bailey")
      .rename_action("rest", "sleep")
      .upgrade(1,
               [](const OldPurse& old) { return Purse{std::int64_t{old.gold} * 100 + old.cents}; });
}

/// `healing` is 1 in the old game.
inline Game game(Migrations declared = migrations(), int healing = 1) {
  const auto live = [healing](Actions actions, Commands<Wage> wages, Query<Health> lives,
                              Query<Purse> purses) {
    lives.each([&](Health& health) { health.points += actions.held("sleep") ? healing : 0; });
    for (const auto& wage : wages)
      purses.each([&](Purse& purse) { purse.cents += std::int64_t{100} * wage.value.gold; });
  };
  return Game{{.title = "Keep", .tick_rate = 1},
              Options{},
              std::move(declared),
              stage("bailey")
                  .plugins([](Plugins& plugins) {
                    plugins.add<Windy>();
                    plugins.add<Ringer>();  // was after the Listener
                    plugins.add<Listener>();
                  })
                  .spawn(muster)
                  .systems(System("live", live))
                  .controls({{"sleep"}})};
}

}  // namespace keep
