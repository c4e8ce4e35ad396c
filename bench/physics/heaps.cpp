// Heaps of rigid bodies, as a game would write them.
#include <benchmark/benchmark.h>

#include <orrery/core/jobs.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/bodies/bodies.hpp>

#include "scenes.hpp"

namespace {
using namespace orrery;
using namespace physics_scenes;

/// Gives the places at the end.
std::vector<Vec2> run_heap(benchmark::State& state, const Convex& shape,
                           std::span<const Vec2> places, bool walled, int copies = 1) {
  const auto add_plugins = [](Plugins& plugins) {
    plugins.add<Bodies>(BodySettings{.sleep = false});
  };
  RunningGame game = RunningGame::start(Game{{}, stage("heap").plugins(add_plugins)}).value();
  World& world = game.world();
  world.set_resource(Pull{{0, -gravity, 0}});
  const auto add = [&](const Convex& form, Vec2 place, bool fixed) {
    return world.spawn(Position::at(place),
                       RigidBody{.outline = {form}, .fixed = fixed, .friction = friction});
  };
  constexpr float apart = 200;
  for (int copy = 0; copy < copies; ++copy)
    add(Convex::box({200, 2}), {apart * static_cast<float>(copy), -1}, true);
  if (walled) {
    for (const float side : {-1.0F, 1.0F})
      add(Convex::box({2, 80}), {side * (half_pit + 1), 40}, true);
  }
  std::vector<Entity> bodies;
  for (int copy = copies; copy-- > 0;) {
    for (const Vec2 place : places)
      bodies.push_back(add(shape, place + Vec2{apart * static_cast<float>(copy), 0}, false));
  }
  if (state.max_iterations < steps) game.run(20).value();

  double began = 0;
  Workers(static_cast<int>(state.range(0))).run([&] {
    for ([[maybe_unused]] auto iteration : state) {
      game.step({}).value();
      began += static_cast<double>(game.world().events<ContactBegan>().size());
    }
  });

  state.counters["contacts_begun"] = began;
  std::vector<Vec2> ends;
  ends.reserve(bodies.size());
  for (const Entity body : bodies) ends.push_back(game.world().get<Position>(body)->xy());
  return ends;
}

void physics_circles(benchmark::State& state) {
  // What box2d/circles reports.
  constexpr Overlaps allowed{9.6, 45.8};
  const std::vector<Vec2> ends = run_heap(state, Convex::circle(radius), circles(), true);
  const Overlaps overlaps = overlaps_of(ends);
  state.counters["mean_overlap_mm"] = overlaps.mean;
  state.counters["deepest_mm"] = overlaps.deepest;
  if (!all_in_the_pit(ends) || overlaps.mean > allowed.mean || overlaps.deepest > allowed.deepest)
    state.SkipWithError("a circle left the box, or they overlap more than Box2D's");
}

void physics_pyramid(benchmark::State& state, int copies) {
  const Vec2 top = run_heap(state, Convex::box({1, 1}), pyramid(), false, copies).back();
  state.counters["top_m"] = top.y;
  if (length(top - pyramid().back()) > 0.5F) state.SkipWithError("the pyramid does not stand");
}

const bool registered = [] {
  const auto add = [](const char* name, auto function, int threads) {
    benchmark::RegisterBenchmark(name, function)
        ->Arg(threads)
        ->Iterations(steps)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime();
  };
  add("physics/circles", physics_circles, 1);
  const auto one_pyramid = [](benchmark::State& state) { physics_pyramid(state, 1); };
  add("physics/pyramid", one_pyramid, 1);
  for (const int copies : {1, 10}) {
    benchmark::RegisterBenchmark(fmt::format("physics/growth/{}", copies).c_str(), physics_pyramid,
                                 copies)
        ->Arg(1)
        ->Iterations(100)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime();
  }
  for (const int threads : {2, 8}) {
    add("physics/circles_threads", physics_circles, threads);
    add("physics/pyramid_threads", one_pyramid, threads);
  }
  return true;
}();

}  // namespace
