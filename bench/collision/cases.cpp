#include <benchmark/benchmark.h>

#include <cmath>

#include <orrery/core/jobs.hpp>

#include "boxes.hpp"

namespace orrery::bench {
namespace {

double energy_of(const World& world) {
  double sum = 0;
  world.query<const Velocity>().each([&](Velocity each) { sum += dot(each.xy(), each.xy()) / 2; });
  return sum;
}

bool all_within_bounds(const World& world) {
  const Rect bounds = world.resource<Space>()->bounds();
  bool within = true;
  world.query<const Position>().each([&](Position at) { within &= bounds.contains(at.xy()); });
  return within;
}

void move_boxes(benchmark::State& state) {
  constexpr Boxes boxes{.count = 5000, .box = 20, .side = 4000, .collide = false};
  RunningGame game = RunningGame::start(game_of(boxes)).value();
  const World start(game.world().snapshot());
  for ([[maybe_unused]] auto iteration : state) game.step().value();

  // Each step rounds a position by at most half of a float's spacing at 4,000.
  const auto ticks = static_cast<double>(game.tick());
  bool on_course = all_within_bounds(game.world());
  start.query<const Position, const Velocity>().each([&](Entity entity, Position from, Velocity v) {
    const Vec2 at = game.world().get<Position>(entity)->xy();
    for (int axis = 0; axis < 2; ++axis) {
      const double due = from.xy()[axis] + v.xy()[axis] * ticks / boxes.tick_rate;
      on_course &= std::abs(std::remainder(at[axis] - due, boxes.side)) <= ticks * 1.3e-4 + 0.01;
    }
  });
  if (!on_course) state.SkipWithError("a box is not where its velocity takes it");
  state.counters["boxes"] = boxes.count;
}

/// `warm_up` ticks come first, untimed, in which the lattice dissolves.
void bounce_boxes(benchmark::State& state, Boxes boxes, int threads, Tick warm_up) {
  Workers(threads).run([&] {
    RunningGame game = RunningGame::start(game_of(boxes)).value();
    const double energy = energy_of(game.world());
    game.run(warm_up).value();
    std::size_t contacts = 0;
    for ([[maybe_unused]] auto iteration : state) {
      game.step().value();
      contacts += game.world().resource<Contacts>()->touching.size();
    }

    const double kept = energy_of(game.world()) / energy;
    if (std::abs(kept - 1) > 0.01) state.SkipWithError("the energy changed by more than 1%");
    if (!all_within_bounds(game.world())) state.SkipWithError("a box left the space");
    if (contacts == 0) state.SkipWithError("nothing collided");
    state.counters["contacts"] = {static_cast<double>(contacts),
                                  benchmark::Counter::kAvgIterations};
    state.counters["energy"] = kept;
  });
}

constexpr Boxes arena{
    .count = 8388, .box = 0.5F, .side = 102.4F, .edges = Edges::stop, .speed = 10, .tick_rate = 60};
// For growth, at the density of torus_8388.
constexpr Boxes torus_1k{.count = 1000, .box = 5, .side = 353.57F};
constexpr Boxes torus_1m{.count = 1'000'000, .box = 5, .side = 11'181};
constexpr Boxes torus_10k{.count = 10'000, .box = 5, .side = 1118.1F};

benchmark::internal::Benchmark* add_case(const char* name, Boxes boxes, int threads, Tick warm_up) {
  return benchmark::RegisterBenchmark(name, bounce_boxes, boxes, threads, warm_up)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

BENCHMARK(move_boxes)->Name("motion/torus_5000")->Unit(benchmark::kMillisecond);
[[maybe_unused]] const std::array cases{
    add_case("collision/torus_524", torus_524, 1, 120),
    add_case("collision/torus_8388", torus_8388, 1, 120),
    // The same hundred steps as box2d/arena.
    add_case("collision/arena", arena, 1, 0)->Iterations(100),
    add_case("collision/torus_1k", torus_1k, 1, 120),
    add_case("collision/torus_10k", torus_10k, 1, 120),
    add_case("collision/torus_100k", torus_100k, 1, 40),
    add_case("collision/torus_100k_threads", torus_100k, 2, 40),
    add_case("collision/torus_1m", torus_1m, 1, 15),
};

}  // namespace
}  // namespace orrery::bench
