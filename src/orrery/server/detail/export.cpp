#include <orrery/saves/recorder.hpp>
#include <orrery/server/detail/audit.hpp>
#include <orrery/server/detail/executor.hpp>
#include <orrery/server/detail/history.hpp>

namespace orrery::server {
namespace {

/// A stretch of ticks under one build, from a checkpoint on.
struct BuildStretch {
  std::uint64_t epoch = 0;
  Tick first = 0;
  Tick end = 0;
  bool is_own = false;
};

Result<std::vector<BuildStretch>> stretches_in(const Catalog& catalog, ShardHistory& history) {
  std::vector<BuildStretch> stretches;
  for (;;) {
    ORRERY_TRY_ASSIGN(const std::optional<Epoch> epoch, history.next());
    if (!epoch) break;
    const EpochHead& head = epoch->head;
    if (head.checkpoint)
      stretches.push_back({head.number, head.first, 0, head.checkpoint->build == catalog.build});
    stretches.back().end = head.end;
  }
  if (stretches.empty()) return Error{ErrorCode::not_found, "the log has no world."};
  for (const LooseTicks& loose : history.loose()) stretches.back().end += loose.ticks.size();
  return stretches;
}

Result<BuildStretch> stretch_with(std::span<const BuildStretch> stretches, std::optional<Tick> from,
                                  std::optional<Tick> to) {
  const auto holds = [&](const BuildStretch& one) {
    const Tick first = from.value_or(one.first);
    const Tick end = to.value_or(one.end);
    return one.is_own && one.first <= first && first <= end && end <= one.end;
  };
  const auto found = std::find_if(stretches.rbegin(), stretches.rend(), holds);
  if (found != stretches.rend()) return *found;
  std::string own;
  for (const BuildStretch& one : stretches) {
    if (one.is_own) own += fmt::format("{}{} to {}", own.empty() ? "" : ", ", one.first, one.end);
  }
  return Error{ErrorCode::not_found,
               fmt::format("a replay is of one build's ticks, and this build has {}.",
                           own.empty() ? "none in the log" : "served " + own)};
}

}  // namespace

Result<> export_replay(const Catalog& catalog, const LogOpener& open,
                       const std::filesystem::path& file, std::optional<Tick> from,
                       std::optional<Tick> to, std::FILE* out) {
  ORRERY_TRY_ASSIGN(ShardHistory surveyed, ShardHistory::open(open, {}));
  ORRERY_TRY_ASSIGN(const auto stretches, stretches_in(catalog, surveyed));
  ORRERY_TRY_ASSIGN(const BuildStretch stretch, stretch_with(stretches, from, to));
  const Tick first = from.value_or(stretch.first);
  const Tick end = to.value_or(stretch.end);

  std::optional<Executor> executor;
  std::optional<Recorder> recorder;
  const auto begin_if_due = [&]() -> Result<> {
    if (recorder || executor->game().tick() != first) return {};
    ORRERY_TRY(set_replay_aside(file));
    ORRERY_TRY_ASSIGN(recorder, Recorder::start(file, executor->game(), stretch.epoch > 0));
    return {};
  };
  const auto play = [&](const std::vector<TickRecord>& ticks) -> Result<> {
    for (std::size_t i = 0; executor && i < ticks.size() && executor->game().tick() < end; ++i) {
      ORRERY_TRY(executor->run(ticks[i], [&](const Input& input) {
        return recorder ? recorder->before_step(executor->game(), input) : Result<>();
      }));
      ORRERY_TRY(recorder ? recorder->after_step(executor->game()) : begin_if_due());
    }
    return {};
  };

  ORRERY_TRY_ASSIGN(ShardHistory history, ShardHistory::open(open, {}));
  while (!executor || executor->game().tick() < end) {
    ORRERY_TRY_ASSIGN(const std::optional<Epoch> epoch, history.next());
    if (!epoch) break;
    if (epoch->head.number == stretch.epoch) {
      ORRERY_TRY_ASSIGN(executor, Executor::from_checkpoint(catalog, epoch->head));
      ORRERY_TRY(begin_if_due());
    }
    ORRERY_TRY(play(epoch->ticks));
  }
  for (const LooseTicks& loose : history.loose()) ORRERY_TRY(play(loose.ticks));
  if (!recorder) return damaged("the log changed while it was read");
  ORRERY_TRY(recorder->finish(executor->game()));
  fmt::print(out, "tick {} fingerprint {:016x}\n", executor->game().tick(),
             executor->game().fingerprint());
  return {};
}

}  // namespace orrery::server
