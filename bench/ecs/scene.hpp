// The scene of the ECS cases: a million entities with a position and a velocity.
#pragma once

#include <benchmark/benchmark.h>

#include <orrery/core/random.hpp>
#include <orrery/ecs.hpp>

namespace ecs_bench {

struct Position {
  float x = 0;
  float y = 0;
};
struct Velocity {
  float x = 0;
  float y = 0;
};
struct Health {
  int points = 100;
};

inline constexpr std::size_t million = 1'000'000;
/// A power of two, so that a sum of steps is exact and can be checked.
inline constexpr float dt = 1.0F / 64;

inline void check(benchmark::State& state, bool right, std::size_t entities = million) {
  if (!right) state.SkipWithError("wrong result");
  state.counters["entities"] = static_cast<double>(entities);
}

struct Scene {
  Scene() {
    entities.reserve(million);
    for (std::size_t i = 0; i < million; ++i) {
      entities.push_back(world.spawn(Position{0, static_cast<float>(i)}, Velocity{1, 2}));
    }
  }

  void move() {
    world.query<Position, const Velocity>().each([](Position& position, const Velocity& velocity) {
      position.x += velocity.x * dt;
      position.y += velocity.y * dt;
    });
  }

  [[nodiscard]] bool all_moved(std::int64_t steps) const {
    std::size_t right = 0;
    world.query<const Position>().each(
        [&](const Position& position) { right += position.x == static_cast<float>(steps) * dt; });
    return right == million;
  }

  orrery::World world;
  std::vector<orrery::Entity> entities;
};

}  // namespace ecs_bench

#define ECS_CASE(name, function) BENCHMARK(function)->Name(name)->Unit(benchmark::kMillisecond)
