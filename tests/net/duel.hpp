// A small game in which every input changes all that follows, and things spawn and die.
#pragma once

#include <orrery/contracts/side.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/cue.hpp>
#include <orrery/game/owners.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/rules/commands.hpp>

namespace net_test {
using namespace orrery;

struct Options {
  int units = 1;  ///< for each player
  int ballast = 0;
};
struct Fighter {
  int health = 100;
};
struct Spark {
  int life = 0;
};
struct Ballast {
  std::uint64_t noise = 0;
};
struct Order {
  std::vector<Entity> units;
  int metres = 0;
};
struct Cheat {
  static constexpr bool for_players = false;
};
struct Break {};
struct Bang {
  int player = 0;
};

inline void set_up(World& world) {
  const Options options = *world.resource<Options>();
  for (const PlayerSettings& player : Players(Players::of(world)).all) {
    for (int i = 0; i < options.units; ++i)
      world.spawn(Fighter{}, Position{}, OwnedBy{Name(player.name)});
  }
  Random random{1};
  for (int i = 0; i < options.ballast; ++i) world.spawn(Ballast{random.bits()});
}

inline Result<> fight(Owners owners, Commands<Order> orders, Commands<Cheat> /*cheats*/,
                      Commands<Break> breaks, Query<Position, const Fighter> fighters,
                      Query<Spark> sparks, Resource<Random> random, Spawner spawner, Cue<Bang> bang,
                      Emit<Teleported> teleported) {
  fighters.each([&](Entity unit, Position& place, const Fighter&) {
    const PlayerActions actions = owners.actions_of(unit);
    place.x += actions.axis("left", "right");
    if (actions.pressed("fire")) {
      spawner.spawn(Spark{random->integer(1, 9)});
      bang({*owners.of(unit)}, unit);
    }
    if (actions.held("right") && place.x == 5) bang({-1}, unit);
    if (actions.pressed("blink")) {
      place.x += 100;
      teleported({unit});
    }
    for (const auto& [order, player] : orders)
      place.y += static_cast<float>(order.metres * std::ranges::count(order.units, unit));
  });
  sparks.each([&](Entity spark, Spark& one) {
    if (--one.life == 0) spawner.despawn(spark);
  });
  return breaks.empty() ? Result<>() : Error{.message = "it broke."};
}

inline Game duel(int players = 2, Options options = {}, bool knows_who_is_online = false) {
  std::vector<PlayerSettings> all;
  all.reserve(players);
  for (int i = 0; i < players; ++i) all.push_back({fmt::format("p{}", i)});
  std::vector<Binding> controls{{"left"}, {"right"}, {"fire"}, {"blink"}};
  if (knows_who_is_online) controls.emplace_back(online_action);
  const auto arena = [&](const char* name) -> Stage {
    return stage(name).spawn(set_up).systems(fight).players(all).controls(controls);
  };
  return Game{{.title = "Duel"}, options, arena("field"), arena("cave")};
}

/// The units of a player, as each stage spawns them.
inline std::vector<Entity> units_of(const World& world, int player) {
  std::vector<Entity> units;
  world.query<const Fighter>().each([&](Entity unit, const Fighter&) {
    if (Players::of(world).owns(player, world, unit)) units.push_back(unit);
  });
  return units;
}

}  // namespace net_test
