// What every ECS does.
#include <optional>

#include "scene.hpp"

namespace ecs_bench {

void iterate(benchmark::State& state) {
  Scene scene;
  for ([[maybe_unused]] auto iteration : state) scene.move();
  check(state, scene.all_moved(state.iterations()));
}
ECS_CASE("ecs/iterate", iterate);

/// Times `fill` on a new World each time.
void time_filling(benchmark::State& state, void (*fill)(orrery::World&)) {
  std::optional<orrery::World> world;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    world.emplace();
    state.ResumeTiming();
    fill(*world);
  }
  double sum = 0;
  world->query<const Position, const Velocity>().each(
      [&](const Position& position, const Velocity& velocity) { sum += position.y + velocity.x; });
  check(state, sum == million * (million + 1.0) / 2);
}

void spawn(benchmark::State& state) {
  time_filling(state, [](orrery::World& world) {
    for (std::size_t i = 0; i < million; ++i) {
      world.spawn(Position{0, static_cast<float>(i)}, Velocity{1, 2});
    }
  });
}
ECS_CASE("ecs/spawn", spawn);

void spawn_bulk(benchmark::State& state) {
  time_filling(state, [](orrery::World& world) {
    world.spawn_many<Position, Velocity>(million,
                                         [](std::size_t i, Position& position, Velocity& velocity) {
                                           position = {0, static_cast<float>(static_cast<int>(i))};
                                           velocity = {1, 2};
                                         });
  });
}
ECS_CASE("ecs/spawn_bulk", spawn_bulk);

void add_remove(benchmark::State& state) {
  Scene scene;
  bool right = true;
  for ([[maybe_unused]] auto iteration : state) {
    for (const orrery::Entity entity : scene.entities) scene.world.set(entity, Health{50});
    right = right && scene.world.query<const Health>().count() == million;
    for (const orrery::Entity entity : scene.entities) scene.world.remove<Health>(entity);
  }
  check(state, right && scene.world.query<const Health>().empty() && scene.all_moved(0));
}
ECS_CASE("ecs/add_remove", add_remove);

void get(benchmark::State& state) {
  Scene scene;
  orrery::Random{1}.shuffle(std::span(scene.entities));
  bool right = true;
  for ([[maybe_unused]] auto iteration : state) {
    double sum = 0;
    for (const orrery::Entity entity : scene.entities) sum += scene.world.get<Position>(entity)->y;
    right = right && sum == million * (million - 1.0) / 2;
  }
  check(state, right);
}
ECS_CASE("ecs/get", get);

void despawn(benchmark::State& state) {
  std::optional<Scene> scene;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    scene.emplace();
    state.ResumeTiming();
    for (const orrery::Entity entity : scene->entities) scene->world.despawn(entity);
  }
  check(state, scene->world.size() == 0 && scene->world.query<const Position>().empty());
}
ECS_CASE("ecs/despawn", despawn);

}  // namespace ecs_bench
