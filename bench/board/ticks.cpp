// Whole ticks of crowds, sight and bands.
#include <benchmark/benchmark.h>

#include <orrery/plugins/bands/bands.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/vision/vision.hpp>
#include <orrery/rules/commands.hpp>

#include "../collision/boxes.hpp"

namespace orrery::bench {
namespace {

/// Half start on each side, and each patrols to its own place on the other, so they meet head-on.
void cross_and_return(benchmark::State& state, bool with_wall) {
  BoardLayout layout;
  if (with_wall)
    layout.patches = {{"", {{32, 0}, {33, 30}}, "wall"}, {"", {{32, 34}, {33, 64}}, "wall"}};
  const Stage field = stage("field").space({{64, 64}}).plugins([&](Plugins& plugins) {
    auto& motion = plugins.add<Motion>();
    auto& board = plugins.add<Board>(layout);
    plugins.add<Navigation>(board, plugins.add<Travel>(motion));
  });
  RunningGame game = RunningGame::start(Game{{}, field}).value();
  Input orders;
  for (int i = 0; i < 1000; ++i) {
    const Vec2 place = Vec2{i < 500 ? 2.5F : 52.5F, 7.5F} + to_vec2({i % 10, i % 500 / 10});
    const Entity walker = game.world().spawn(Position::at(place), Velocity{}, Rotation{},
                                             Steering{4, 30}, Mobility{});
    orders.commands.push_back(command(GoTo{.place = place + Vec2{i < 500 ? 50.0F : -50.0F, 0},
                                           .entity = walker,
                                           .queueing = Queueing::patrol}));
  }
  game.step(orders).value();
  std::size_t legs = 0;
  for ([[maybe_unused]] auto iteration : state) {
    game.step().value();
    legs += game.world().events<ReachedGoal>().size();
  }
  game.world().query<const Position, With<Mobility>>().each([&](const Position& at) {
    for (const CellPatch& wall : layout.patches) {
      if (wall.area.contains(at.xy())) state.SkipWithError("a walker is in the wall");
    }
  });
  if (legs < (with_wall ? 500 : 2000)) state.SkipWithError("too few walkers got across");
  state.counters["crossings"] = static_cast<double>(legs);
}

void observe(benchmark::State& state) {
  const auto spawn = [](Spawner spawner, Resource<Random> random) {
    for (int i = 0; i < 500; ++i) {
      spawner.spawn(Position::at(to_vec2({i % 25, i / 25}) * 120),
                    Rotation::from_angle(random->between(0, tau)), Sight{200, degrees(60)},
                    Seeable{});
    }
  };
  const Stage plain = stage("plain")
                          .space({{3000, 2400}, Edges::wrap})
                          .plugins([](Plugins& plugins) { plugins.add<Vision>(); })
                          .spawn(spawn);
  RunningGame game = RunningGame::start(Game{{}, plain}).value();
  for ([[maybe_unused]] auto iteration : state) game.step().value();
  std::size_t sightings = 0;
  game.world().query<const Sightings>().each([&](const Sightings& seen) {
    sightings += seen.all.size();
    if (seen.all.empty()) state.SkipWithError("an observer sees nobody");
  });
  state.counters["sightings"] = static_cast<double>(sightings);
}

/// The anchor moves as fast as a box, so that sectors wake and fall asleep all the time.
void expanse(benchmark::State& state) {
  Game definition = game_of({.count = 100'000, .box = 5, .side = 16'384});
  definition.stages[0].plugins = [](Plugins& plugins) {
    plugins.add<Collision>(plugins.add<Motion>());
    plugins.add<Bands>(BandSettings{{{750, 1}, {2000, 4}}, 256, 32});
  };
  RunningGame game = RunningGame::start(definition).value();
  World& world = game.world();
  world.query<With<Box>>().each([&](Entity box) { world.set(box, Banded{}); });
  world.spawn(BandAnchor{}, Position{8000, 8000}, Velocity{160, 120});
  game.run(120).value();
  std::size_t contacts = 0;
  for ([[maybe_unused]] auto iteration : state) {
    game.step().value();
    contacts += world.resource<Contacts>()->touching.size();
  }
  const std::size_t lagging = world.query<With<Lagging>>().count();
  const std::size_t near = 100'000 - lagging - world.query<With<Dormant>>().count();
  if (near < 400 || lagging < 2500 || contacts == 0) state.SkipWithError("too few boxes are awake");
  state.counters["every_tick"] = static_cast<double>(near);
  state.counters["every_fourth"] = static_cast<double>(lagging);
  state.counters["contacts"] = {static_cast<double>(contacts), benchmark::Counter::kAvgIterations};
}

BENCHMARK_CAPTURE(cross_and_return, open, false)
    ->Name("navigation/open")
    ->Iterations(2400)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cross_and_return, gap, true)
    ->Name("navigation/gap")
    ->Iterations(6000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(observe)->Name("vision/500")->Unit(benchmark::kMillisecond);
BENCHMARK(expanse)->Name("bands/100k")->Iterations(1200)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orrery::bench
