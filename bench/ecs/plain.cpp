// Baselines with no ECS.
#include <cstring>

#include "scene.hpp"

namespace ecs_bench {

void plain_iterate(benchmark::State& state) {
  std::vector<Position> positions(million);
  std::vector<Velocity> velocities(million, {1, 2});
  benchmark::DoNotOptimize(velocities.data());
  for ([[maybe_unused]] auto iteration : state) {
    for (std::size_t i = 0; i < million; ++i) {
      positions[i].x += velocities[i].x * dt;
      positions[i].y += velocities[i].y * dt;
    }
    benchmark::DoNotOptimize(positions.data());
    benchmark::ClobberMemory();
  }
  check(state, positions.back().x == static_cast<float>(state.iterations()) * dt);
}
ECS_CASE("plain/iterate", plain_iterate);

void plain_memcpy(benchmark::State& state) {
  constexpr std::size_t size =
      million * (sizeof(orrery::Entity) + sizeof(Position) + sizeof(Velocity));
  std::vector<char> from(size, 1);
  std::vector<char> to(size, 2);
  benchmark::DoNotOptimize(from.data());
  for ([[maybe_unused]] auto iteration : state) {
    std::memcpy(to.data(), from.data(), size);
    benchmark::DoNotOptimize(to.data());
    benchmark::ClobberMemory();
  }
  check(state, to == from);
}
ECS_CASE("plain/memcpy", plain_memcpy);

}  // namespace ecs_bench
