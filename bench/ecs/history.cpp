// Snapshots, fingerprints and restores.
#include <array>

#include "scene.hpp"

namespace ecs_bench {

/// The latest eight snapshots.
struct Ring {
  void take(const orrery::World& world) {
    snapshots[taken++ % snapshots.size()] = world.snapshot();
  }
  [[nodiscard]] const orrery::Snapshot& ago(std::size_t steps) const {
    return snapshots[(taken - 1 - steps) % snapshots.size()];
  }

  std::array<orrery::Snapshot, 8> snapshots;
  std::size_t taken = 0;
};

/// Times `change` followed by a snapshot, once the ring is full and its memory has been used.
Ring time_snapshots(benchmark::State& state, Scene& scene, auto change) {
  Ring ring;
  const auto step = [&] {
    change(ring.taken + 1);
    ring.take(scene.world);
  };
  while (ring.taken < 2 * ring.snapshots.size()) step();
  for ([[maybe_unused]] auto iteration : state) step();
  return ring;
}

std::size_t count_at(const orrery::Snapshot& snapshot, std::size_t x) {
  std::size_t count = 0;
  orrery::World(snapshot).query<const Position>().each(
      [&](const Position& position) { count += position.x == static_cast<float>(x); });
  return count;
}

void snapshot_few(benchmark::State& state) {
  constexpr std::size_t few = 10'000;
  Scene scene;
  const Ring ring = time_snapshots(state, scene, [&](std::size_t step) {
    const Position position{static_cast<float>(step), 0};
    for (const orrery::Entity entity : std::span(scene.entities).subspan(million / 2, few)) {
      scene.world.set(entity, position);
    }
  });
  check(state,
        count_at(ring.ago(0), ring.taken) == few && count_at(ring.ago(7), ring.taken - 7) == few,
        few);
}
ECS_CASE("ecs/snapshot_few", snapshot_few);

void snapshot_scattered(benchmark::State& state) {
  constexpr std::size_t few = 100;
  Scene scene;
  orrery::Random{1}.shuffle(std::span(scene.entities));
  const Ring ring = time_snapshots(state, scene, [&](std::size_t step) {
    for (const orrery::Entity entity :
         std::span(scene.entities).subspan(step * few % million, few)) {
      scene.world.set(entity, Position{static_cast<float>(step), 0});
    }
  });
  check(state, count_at(ring.ago(0), ring.taken) == few && count_at(ring.ago(1), ring.taken) == 0,
        few);
}
ECS_CASE("ecs/snapshot_scattered", snapshot_scattered);

void move_and_snapshot(benchmark::State& state) {
  Scene scene;
  const Ring ring = time_snapshots(state, scene, [&](std::size_t) { scene.move(); });
  scene.world.restore(ring.ago(7));
  check(state, scene.all_moved(static_cast<std::int64_t>(ring.taken) - 7));
}
ECS_CASE("ecs/move_and_snapshot", move_and_snapshot);

void move_and_fingerprint(benchmark::State& state) {
  Scene scene;
  std::uint64_t last = scene.world.fingerprint();
  bool right = true;
  for ([[maybe_unused]] auto iteration : state) {
    scene.move();
    const std::uint64_t print = scene.world.fingerprint();
    right = right && print != std::exchange(last, print);
  }
  Scene fresh;
  for (std::int64_t i = 0; i < state.iterations(); ++i) fresh.move();
  check(state, right && fresh.world.fingerprint() == last);
}
ECS_CASE("ecs/move_and_fingerprint", move_and_fingerprint);

void restore_and_move(benchmark::State& state) {
  Scene scene;
  const orrery::Snapshot start = scene.world.snapshot();
  scene.move();
  for ([[maybe_unused]] auto iteration : state) {
    scene.world.restore(start);
    scene.move();
  }
  check(state, scene.all_moved(1));
}
ECS_CASE("ecs/restore_and_move", restore_and_move);

}  // namespace ecs_bench
