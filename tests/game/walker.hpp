// A small game whose every result can be worked out by hand.
#pragma once

#include <orrery/core/random.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/game/stages.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/rules/commands.hpp>

#include "support/files.hpp"
#include "support/stops.hpp"

namespace game_test {
using namespace orrery;
using orrery::testing::contains;
using orrery::testing::Scratch;

struct Options {
  int crowd = 0;
};
struct Tally {
  int x = 0;
  int jumps = 0;
  int landings = 0;
  int steps = 0;
};
struct Leap {
  int metres = 0;
};
struct Travel {
  std::string to;
};
struct Wanderer {
  std::uint64_t mood = 0;
};

inline void walk(Actions actions, Commands<Leap> leaps, Resource<Tally> tally) {
  tally->x += static_cast<int>(actions.axis("left", "right"));
  tally->jumps += actions.pressed("jump");
  tally->landings += actions.released("jump");
  for (const auto& [leap, player] : leaps) tally->x += leap.metres * (player + 1);
  ++tally->steps;
}

inline void wander(Query<Wanderer> crowd, Resource<const Tally> tally, Resource<Random> random) {
  crowd.each([&](Wanderer& one) { one.mood += random->bits() + tally->x; });
}

inline void travel(Commands<Travel> orders, Stages stages, Resource<const Tally> tally) {
  for (const auto& order : orders) stages.enter(order.value.to, Tally{.x = tally->x});
}

inline Stage field(std::string name) {
  return stage(std::move(name))
      .spawn([](World& world) { world.spawn_many(world.resource<Options>()->crowd, Wanderer{}); })
      .systems(walk, wander, travel)
      .controls({{"left", {Key::a}},
                 {"right", {Key::d, Key::right}},
                 {"jump", {Key::space}},
                 {command(Leap{10}), {Key::l}}});
}

inline RunningGame start_walker(int crowd = 0, std::uint64_t seed = 1) {
  const Game game{{.title = "Walker"}, Options{crowd}, field("meadow"), field("cave")};
  return RunningGame::start(game, {.seed = seed}).value();
}

inline const Tally& tally(const RunningGame& game) { return *game.world().resource<Tally>(); }

}  // namespace game_test
