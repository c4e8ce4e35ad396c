#include <benchmark/benchmark.h>

#include <orrery/saves/save.hpp>
#include <orrery/timeline/timeline.hpp>

#include "../collision/boxes.hpp"

namespace orrery::bench {
namespace {

/// As in a window: the timeline keeps keyframes, and the tick before is kept for the painters.
void record_ticks(benchmark::State& state) {
  RunningGame game = RunningGame::start(game_of(torus_8388)).value();
  Timeline timeline(game, GameSettings().history_bytes);
  World previous;
  const auto step = [&] {
    previous.restore(game.world().snapshot());
    timeline.advance({}).value();
  };
  while (game.tick() < 120) step();
  std::size_t contacts = 0;
  for ([[maybe_unused]] auto iteration : state) {
    step();
    contacts += game.world().resource<Contacts>()->touching.size();
  }

  timeline.seek(game.tick() - 1).value();
  if (game.world().fingerprint() != previous.fingerprint()) state.SkipWithError("history is wrong");
  state.counters["contacts"] = {static_cast<double>(contacts), benchmark::Counter::kAvgIterations};
  state.counters["keyframes"] = static_cast<double>(timeline.keyframe_count());
}

struct TenMinutes {
  static constexpr std::size_t budget = 64 << 20;

  TenMinutes() {
    for (; game.tick() < Tick{600} * torus_524.tick_rate; timeline.advance({}).value()) {
      fingerprints.push_back(game.fingerprint());
    }
  }

  RunningGame game = RunningGame::start(game_of(torus_524)).value();
  Timeline timeline{game, budget};
  std::vector<std::uint64_t> fingerprints;
  Random random{1};
};

void seek_ticks(benchmark::State& state) {
  static TenMinutes played;  // once, however often the case is run
  bool right = true;
  for ([[maybe_unused]] auto iteration : state) {
    const Tick tick = played.random.below(played.fingerprints.size());
    played.timeline.seek(tick).value();
    right &= played.game.fingerprint() == played.fingerprints[tick];
  }
  if (!right) state.SkipWithError("a seek gave another state than play did");
  if (played.timeline.bytes() > TenMinutes::budget)
    state.SkipWithError("history is over its budget");
  state.counters["keyframes"] = static_cast<double>(played.timeline.keyframe_count());
  state.counters["MiB"] = static_cast<double>(played.timeline.bytes()) / (1 << 20);
}

void save_and_load(benchmark::State& state) {
  constexpr Boxes million{.count = 1'000'000, .side = 4096};
  const auto scatter = [&](World& world) {
    Random random{1};
    world.spawn_many<Position, Velocity>(
        million.count, [&](std::size_t, Position& at, Velocity& velocity) {
          at = Position::at(random.within({{0, 0}, {million.side, million.side}}));
          velocity = Velocity::of(random.in_disc(million.speed));
        });
  };
  const Game definition{{}, stage("million").spawn(scatter)};
  const RunningGame game = RunningGame::start(definition).value();
  std::size_t size = 0;
  bool right = true;
  for ([[maybe_unused]] auto iteration : state) {
    const std::string bytes = encode_game(game).value();
    const Resumed loaded = resume_game(definition, SaveFile::decode(bytes).value()).value();
    right &= loaded.game.fingerprint() == game.fingerprint();
    size = bytes.size();
  }
  if (!right) state.SkipWithError("the loaded World is another");
  state.counters["entities"] = million.count;
  state.counters["bytes"] = static_cast<double>(size);
}

BENCHMARK(record_ticks)->Name("timeline/recording")->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(seek_ticks)->Name("timeline/seek")->Unit(benchmark::kMillisecond);
BENCHMARK(save_and_load)->Name("save/round_trip")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orrery::bench
