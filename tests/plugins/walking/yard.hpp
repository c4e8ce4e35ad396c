// A running game with Gravity and one walker, whose input the test writes.
#pragma once

#include <cmath>

#include <orrery/game/running_game.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/gravity/gravity.hpp>
#include <orrery/plugins/tiles/terrain.hpp>

namespace yard {
using namespace orrery;

inline constexpr float g = 30;
inline constexpr Vec2 size{0.6F, 0.9F};

inline RunningGame start(Vec3 pull, Space space = {}, std::uint32_t rate = 60) {
  const auto plugins = [pull](Plugins& all) {
    auto& motion = all.add<Motion>();
    all.add<Collision>(motion);
    all.add<Gravity>(motion, Pull{pull});
  };
  return RunningGame::start(Game{{.tick_rate = rate}, stage("yard").space(space).plugins(plugins)})
      .value();
}

struct Yard {
  RunningGame game;
  Entity hero;
  std::vector<Landed> landings;
  int leaps = 0;
  int leavings = 0;

  /// The walker is given ten ticks to find the ground.
  Yard(SolidTiles tiles, Vec2 feet, Space space = {}, Vec3 pull = {0, -g, 0}, Vec2 box = size)
      : game(start(pull, space)) {
    world().set_resource(std::move(tiles));
    const Vec2 center = feet - normalized(pull).xy() * box / 2;
    hero = world().spawn(Position::at(center), Box{box}, Walker{}, WalkerInput{});
    run(10);
    landings.clear();
  }

  World& world() { return game.world(); }
  template <class T>
  T get() {
    return *world().get<T>(hero);
  }
  Rect box() { return get<Box>().at(get<Position>()); }
  Vec2 feet() { return {get<Position>().x, box().min.y}; }
  bool standing() { return get<Footing>().standing; }

  /// A jump is pressed on the first tick only.
  void run(int ticks, WalkerInput input = {}) {
    for (int tick = 0; tick < ticks; ++tick) {
      world().set(hero, input);
      input.jump = false;
      game.step().value();
      for (const Landed& landed : world().events<Landed>()) landings.push_back(landed);
      leaps += static_cast<int>(world().events<Leapt>().size());
      leavings += static_cast<int>(world().events<LeftGround>().size());
    }
  }
};

inline constexpr WalkerInput right{.move = {1, 0}};
inline constexpr WalkerInput left{.move = {-1, 0}};
inline constexpr WalkerInput full_jump{.jump = true, .hold_jump = true};

}  // namespace yard
