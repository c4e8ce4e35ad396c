// Families and names, each beside a million entities that have neither.
#include <string>

#include "scene.hpp"

namespace ecs_bench {

/// A family of 1,000 in which each has ten children, beside 100,000 children of another.
void despawn_family(benchmark::State& state) {
  constexpr std::size_t others = 100'000;
  Scene scene;
  scene.world.spawn_many(others, orrery::Parent{scene.entities[0]});
  std::vector<orrery::Entity> family;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    family = {scene.world.spawn(Health{})};
    for (std::size_t i = 1; i < 1000; ++i) {
      family.push_back(scene.world.spawn(Health{}, orrery::Parent{family[(i - 1) / 10]}));
    }
    state.ResumeTiming();
    scene.world.despawn(family[0]);
  }
  check(state, scene.world.size() == million + others);
}
ECS_CASE("ecs/despawn_family", despawn_family);

struct NamedScene : Scene {
  NamedScene() {
    for (int i = 0; i < 10'000; ++i) {
      const orrery::Name name("thing " + std::to_string(i));
      names.emplace_back(name, world.spawn(orrery::Named{name}));
    }
  }
  std::vector<std::pair<orrery::Name, orrery::Entity>> names;
};

void named(benchmark::State& state) {
  const NamedScene scene;
  bool right = true;
  for ([[maybe_unused]] auto iteration : state) {
    for (const auto& [name, entity] : scene.names) right &= scene.world.named(name) == entity;
  }
  check(state, right);
}
ECS_CASE("ecs/named", named);

/// The restore undoes a change of name, so the index is built again.
void named_after_restore(benchmark::State& state) {
  NamedScene scene;
  const orrery::Snapshot before = scene.world.snapshot();
  const auto [name, entity] = scene.names[0];
  bool right = true;
  for ([[maybe_unused]] auto iteration : state) {
    scene.world.entity(entity).name("other");
    scene.world.restore(before);
    right &= scene.world.named(name) == entity;
  }
  check(state, right);
}
ECS_CASE("ecs/named_after_restore", named_after_restore);

}  // namespace ecs_bench
