#include <benchmark/benchmark.h>

#include <random>

#include <orrery/game/kinds.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/space/box.hpp>

namespace orrery::bench {
namespace {

constexpr int crate_count = 100'000;

struct CrateRow {
  Vec2 at;
  Vec2 size;
};

void define_crate(Kinds& kinds) {
  kinds.add<CrateRow>("crate", Collider{}, Velocity{},
                      [](const CrateRow& row) { return Box{row.size}; });
}

/// Each round starts a game and ends it.
void start_with(benchmark::State& state, const System& spawn) {
  const Game game{{}, stage("crates").kinds(define_crate).spawn(spawn)};
  for ([[maybe_unused]] auto iteration : state) {
    if (RunningGame::start(game, {}).value().world().size() != crate_count) {
      state.SkipWithError("crates are missing");
    }
  }
  state.SetItemsProcessed(state.iterations() * crate_count);
}

void spawn_by_hand(benchmark::State& state) {
  start_with(state, [](Spawner spawner) {
    for (int i = 0; i < crate_count; ++i) {
      spawner.spawn(Position{static_cast<float>(i), 1}, Collider{}, Velocity{}, Box{{1, 2}});
    }
  });
}

void spawn_by_kind(benchmark::State& state) {
  start_with(state, [](const KindSpawner& spawns) {
    for (int i = 0; i < crate_count; ++i) {
      spawns.spawn("crate", CrateRow{{static_cast<float>(i), 1}, {1, 2}});
    }
  });
}

void spawn_from_yaml(benchmark::State& state) {
  std::string text;
  for (int i = 0; i < crate_count; ++i) {
    text += fmt::format("- {{kind: crate, at: [{}, 1], size: [1, 2]}}\n", i);
  }
  const std::filesystem::path file = std::filesystem::temp_directory_path() /
                                     fmt::format("orrery-crates-{}.yaml", std::random_device()());
  write_file(file, text).value();
  start_with(state, from_file(file));
  std::filesystem::remove(file);
}

BENCHMARK(spawn_by_hand)->Name("kinds/by_hand")->Unit(benchmark::kMillisecond);
BENCHMARK(spawn_by_kind)->Name("kinds/by_kind")->Unit(benchmark::kMillisecond);
BENCHMARK(spawn_from_yaml)->Name("kinds/from_yaml")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orrery::bench
