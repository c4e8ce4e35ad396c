#include <orrery/app/detail/soak.hpp>

#include <unistd.h>

#include <chrono>
#include <fstream>

#include <orrery/app/play.hpp>
#include <orrery/check/detail/random_input.hpp>
#include <orrery/core/log.hpp>
#include <orrery/game/play_commands.hpp>

namespace orrery::detail {
namespace {

double mebibytes(std::size_t bytes) { return static_cast<double>(bytes) / (1 << 20); }

std::size_t resident_bytes() {
  std::size_t size = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::size_t bytes_of(const InputLog& log) {
  std::size_t bytes = log.changes().size() * sizeof(InputChange);
  for (const auto& [tick, input] : log.changes()) {
    bytes += input.held.size() * sizeof(HeldAction);
    for (const EncodedCommand& one : input.commands)
      bytes += sizeof one + one.type.size() + one.json.size();
  }
  return bytes;
}

}  // namespace

Result<> soak(RunningGame& game, Tick ticks, std::FILE* out) {
  using Clock = std::chrono::steady_clock;
  constexpr Tick parts = 10;
  constexpr Tick painted_every = 240;
  const LogCapture quiet;
  const Tick first = game.tick();
  Play play(game, {.history_bytes = game.game().settings.history_bytes, .unattended = true});
  const Timeline& timeline = play.timeline();
  RandomInput player(game.beginning().seed);
  std::size_t usual_size = game.world().size();
  std::vector<std::pair<Tick, std::uint64_t>> samples;
  fmt::print(out, "{:>10}{:>10}{:>12}{:>12}{:>12}{:>12}\n", "tick", "entities", "ms a tick",
             "history MiB", "input MiB", "process MiB");
  for (Tick part = 1; part <= parts; ++part) {
    const Tick from = game.tick();
    bool may_leave = game.game().stages.size() > 1 && part % 2 == 1;
    const Clock::time_point began = Clock::now();
    while (game.tick() < first + ticks * part / parts) {
      Input input = player.next(game);
      // Or no World would grow old, and most would end empty or crowded.
      std::erase_if(input.commands, [&](const EncodedCommand& one) {
        if (one.type == "orrery.Despawn") return game.world().size() <= usual_size * 4 / 5;
        if (one.type == "orrery.Spawn") return game.world().size() >= usual_size + 50;
        return one.type == type_of<EnterStage>().name && !std::exchange(may_leave, false);
      });
      if (game.tick() <= game.entered() + 1) usual_size = game.world().size();
      ORRERY_TRY(play.prepare());
      ORRERY_TRY(play.history().advance(input));
      std::ignore = play.presenter().composition().take_given();
      if (game.tick() % painted_every == 0)
        ORRERY_TRY(play.paint_tick(game.game().settings.window));
    }
    const std::chrono::duration<double, std::milli> took = Clock::now() - began;
    samples.emplace_back(game.tick(), game.fingerprint());
    fmt::print(out, "{:10}{:10}{:12.3f}{:12.1f}{:12.1f}{:12.1f}\n", game.tick(),
               game.world().size(),
               took.count() / static_cast<double>(std::max<Tick>(game.tick() - from, 1)),
               mebibytes(timeline.bytes()), mebibytes(bytes_of(timeline.log())),
               mebibytes(resident_bytes()));
    std::fflush(out);
  }
  for (const auto& [tick, fingerprint] : samples) {
    ORRERY_TRY(play.seek(tick));
    if (game.fingerprint() != fingerprint)
      return Error{ErrorCode::fault,
                   fmt::format("history gives another state at tick {} than play did. Look for "
                               "state outside the World.",
                               tick)};
  }
  fmt::print(out, "ok     history gives each of those ticks again\n");
  return {};
}

}  // namespace orrery::detail
