#include <benchmark/benchmark.h>

#include <orrery/net/rollback.hpp>

#include "../collision/boxes.hpp"

namespace orrery::bench {
namespace {

struct Fingerprints final : net::RollbackListener {
  void confirm(const net::ConfirmedTick& tick) override {
    latest = tick.fingerprint;
    ++count;
  }
  std::uint64_t latest = 0;
  std::size_t count = 0;
};

/// Eight ticks are predicted, untimed, and then all turn out to have had other input.
void roll_back_eight(benchmark::State& state) {
  constexpr Boxes fifth{.count = 2000, .box = 5, .side = 500};
  constexpr Tick depth = 8;
  RunningGame game = RunningGame::start(game_of(fifth)).value();
  game.run(120).value();
  RunningGame straight = game.copy().value();
  Fingerprints confirmed;
  net::Rollback rollback(game, confirmed);
  const auto guess = [](Tick) { return Input{.held = {{"left", 1}}}; };
  const auto truth = [](Tick) { return Input(); };
  std::size_t contacts = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    const Tick from = game.tick();
    rollback.play_to(from + depth, from, guess).value();
    state.ResumeTiming();
    rollback.play_to(from + depth, from + depth, truth).value();
    contacts += game.world().resource<Contacts>()->touching.size();
  }

  straight.run(game.tick() - straight.tick()).value();
  if (confirmed.latest != straight.fingerprint()) state.SkipWithError("the rollbacks went astray");
  const auto each = [](std::size_t count) {
    return benchmark::Counter(static_cast<double>(count), benchmark::Counter::kAvgIterations);
  };
  state.counters["contacts"] = each(contacts);
  state.counters["ticks_again"] = each(rollback.counts().ticks_again);
  state.counters["fingerprints"] = each(confirmed.count);
}

BENCHMARK(roll_back_eight)->Name("net/rollback_8")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orrery::bench
