// The changed filter and hooks, each beside a million entities.
#include "scene.hpp"

namespace ecs_bench {

/// Times `write` and the tick that follows it, in which `expected` entities must count as changed.
void time_changed(benchmark::State& state, std::size_t expected, void (*write)(Scene&)) {
  Scene scene;
  std::size_t found = 0;
  orrery::Schedule schedule;
  schedule.add([&](orrery::Query<const Position, orrery::Changed<Position>> changed) {
    changed.each([&](const Position&) { ++found; });
  });
  schedule.run(scene.world).value();
  for ([[maybe_unused]] auto iteration : state) {
    write(scene);
    schedule.run(scene.world).value();
  }
  check(state, found == million + expected * state.iterations());
}

void nudge_a_hundred(Scene& scene) {
  for (std::size_t i = 0; i < million; i += million / 100) {
    scene.world.edit<Position>(scene.entities[i], [](Position& position) { position.x += dt; });
  }
}

void changed_none(benchmark::State& state) {
  time_changed(state, 0, [](Scene&) {});
}
ECS_CASE("ecs/changed_none", changed_none);

void changed_few(benchmark::State& state) { time_changed(state, 100, nudge_a_hundred); }
ECS_CASE("ecs/changed_few", changed_few);

void changed_few_and_snapshot(benchmark::State& state) {
  static orrery::Snapshot kept;
  time_changed(state, 100, [](Scene& scene) {
    kept = scene.world.snapshot();
    nudge_a_hundred(scene);
  });
  kept = {};
}
ECS_CASE("ecs/changed_few_and_snapshot", changed_few_and_snapshot);

void changed_all(benchmark::State& state) {
  time_changed(state, million, [](Scene& scene) { scene.move(); });
}
ECS_CASE("ecs/changed_all", changed_all);

/// Each tick, `count` of the entities that a system matches are despawned and as many are spawned.
void time_turnover(benchmark::State& state, std::size_t count) {
  Scene scene;
  std::size_t arrived = 0;
  double speeds = 0;
  orrery::Schedule schedule;
  schedule.add(orrery::SystemOver<const Position, const Velocity>("count")
                   .arrival([&] { ++arrived; })
                   .departure([&](const Velocity& velocity) { speeds += velocity.x; }));
  schedule.run(scene.world).value();
  for ([[maybe_unused]] auto iteration : state) {
    for (std::size_t i = 0; i < count; ++i) {
      orrery::Entity& entity = scene.entities[i * (million / count)];
      scene.world.despawn(entity);
      entity = scene.world.spawn(Position{}, Velocity{1, 2});
    }
    schedule.run(scene.world).value();
  }
  const std::size_t all = count * state.iterations();
  check(state, arrived == million + all && speeds == static_cast<double>(all));
}

void arrivals_none(benchmark::State& state) { time_turnover(state, 0); }
ECS_CASE("ecs/arrivals_none", arrivals_none);

void arrivals(benchmark::State& state) { time_turnover(state, 1000); }
ECS_CASE("ecs/arrivals", arrivals);

void range_for(benchmark::State& state) {
  Scene scene;
  for ([[maybe_unused]] auto iteration : state) {
    for (auto [entity, position, velocity] : scene.world.query<Position, const Velocity>()) {
      position.x += velocity.x * dt;
      position.y += velocity.y * dt;
    }
  }
  check(state, scene.all_moved(state.iterations()));
}
ECS_CASE("ecs/range_for", range_for);

}  // namespace ecs_bench
