// A tick and its memory at one size and at ten times that, with the same density. Freed pages are
// kept for reuse, so the memory is true only of a case that runs alone.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include <orrery/core/random.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/fire/fire.hpp>
#include <orrery/plugins/land/land.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/vision/vision.hpp>
#include <orrery/plugins/water/water.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/rules.hpp>

namespace orrery::bench::growth {
namespace {

RunningGame started(const Stage& only) { return RunningGame::start(Game{{}, only}).value(); }

RunningGame rules(int times) {
  using namespace orrery::language;
  RunningGame game = started(stage("crowd").rules([](Rules& all) {
    all.effect("startled", lasts(0.5s));
    all.role("runner", every_tick("starts").when(chance(0.01)).then(put("startled").on(self)));
  }));
  game.world().spawn_many(std::size_t{10'000} * times, plays("runner"));
  return game;
}

RunningGame walkers(int times) {
  RunningGame game =
      started(stage("field").space({to_vec2({64, 64 * times})}).plugins([](Plugins& plugins) {
        auto& motion = plugins.add<Motion>();
        auto& board = plugins.add<Board>();
        plugins.add<Navigation>(board, plugins.add<Travel>(motion));
      }));
  Input orders;
  for (int i = 0; i < 1000 * times; ++i) {
    const float side = i % 2 == 0 ? 1 : -1;
    const Vec2 place{27.5F - 25 * side + static_cast<float>(i / 2 % 10),
                     2.5F + 1.2F * static_cast<float>(i - i % 20) / 20};
    const Entity walker = game.world().spawn(Position::at(place), Velocity{}, Rotation{},
                                             Steering{4, 30}, Mobility{});
    orders.commands.push_back(command(
        GoTo{.place = place + Vec2{50 * side, 0}, .entity = walker, .queueing = Queueing::patrol}));
  }
  game.step(orders).value();
  return game;
}

RunningGame sight(int times) {
  RunningGame game = started(stage("plain")
                                 .space({to_vec2({3000, 2400 * times}), Edges::wrap})
                                 .plugins([](Plugins& plugins) { plugins.add<Vision>(); }));
  for (int i = 0; i < 500 * times; ++i)
    game.world().spawn(Position::at(to_vec2({i % 25, i / 25}) * 120),
                       Rotation::from_angle(hash_random(i).between(0, tau)),
                       Sight{200, degrees(60)}, Seeable{});
  return game;
}

RunningGame ponds(int times) {
  RunningGame game = started(stage("marsh").plugins([=](Plugins& plugins) {
    plugins.add<Land>(Landform{.area = {{-12, -8}, to_vec2({24 * times, 8})}});
    plugins.add<Water>();
  }));
  for (int i = 0; i < times; ++i)
    game.world().spawn(Position::at(to_vec2({24 * i, 0})), Pond{{16, 10}});
  return game;
}

RunningGame fires(int times) {
  RunningGame game = started(stage("yard").plugins([](Plugins& plugins) { plugins.add<Fire>(); }));
  for (int i = 0; i < 200 * times; ++i)
    game.world().spawn(Position::at(to_vec2({2 * i, 1})),
                       Fuel::box({0.75F, 0.75F, 0.5F}, substances::wood), Burner{});
  return game;
}

double mebibytes_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

void tick(benchmark::State& state, RunningGame (*make)(int)) {
  const double before = mebibytes_in_use();
  RunningGame game = make(static_cast<int>(state.range(0)));
  game.run(120).value();
  for ([[maybe_unused]] auto iteration : state) game.step().value();
  state.counters["entities"] = static_cast<double>(game.world().size());
  state.counters["MiB"] = mebibytes_in_use() - before;
}

const bool registered = [] {
  for (const auto& [name, make] : {std::pair("growth/rules", &rules),
                                   {"growth/walkers", &walkers},
                                   {"growth/sight", &sight},
                                   {"growth/ponds", &ponds},
                                   {"growth/fires", &fires}})
    benchmark::RegisterBenchmark(name, tick, make)
        ->Arg(1)
        ->Arg(10)
        ->Iterations(480)
        ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("growth/sight", tick, &sight)
      ->Arg(100)
      ->Iterations(48)
      ->Unit(benchmark::kMillisecond);
  return true;
}();

}  // namespace
}  // namespace orrery::bench::growth
