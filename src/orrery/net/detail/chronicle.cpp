#include <orrery/net/detail/chronicle.hpp>

#include <orrery/core/log.hpp>
#include <orrery/saves/save.hpp>

namespace orrery::net::detail {

Chronicle::Chronicle(const RunningGame& game, Rollback& rollback)
    : game_(&game), rollback_(&rollback), first_(game.state()) {
  log_.append(Input(), first_.tick);
}

// A replay begins with the state itself, since only the host knows how that came about.
Result<> Chronicle::record(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(recorder_, Recorder::start(path, *game_, true));
  return {};
}

void Chronicle::note(const Result<>& outcome) {
  if (outcome) return;
  notify("{}. Play goes on without it.", outcome.error().text());
  recording_ = outcome;
  recorder_.reset();
}

void Chronicle::add(const ConfirmedTick& tick) {
  log_.append(tick.input);
  fingerprints_.push_back(tick.fingerprint);
  states_.push_back(tick.after);
  if (states_.size() > most_states) states_.pop_front();
  if (recorder_) note(recorder_->append(*game_, tick.input, tick.fingerprint));
}

void Chronicle::add_keyframe_if_due() {
  if (!recorder_ || !recorder_->is_keyframe_due()) return;
  note(rollback_->visit(rollback_->confirmed(),
                        [&](const RunningGame& game) { return recorder_->after_step(game); }));
}

void Chronicle::finish() {
  if (!recorder_) return;
  if (const std::optional<Input>& fatal = rollback_->fatal_input()) {
    note(recorder_->append(*game_, *fatal, std::nullopt));
  } else {
    note(rollback_->visit(rollback_->confirmed(),
                          [&](const RunningGame& game) { return recorder_->finish(game); }));
  }
  recorder_.reset();
}

Result<> Chronicle::write_replay(const std::filesystem::path& path) const {
  std::optional<Recorder> recorder;
  ORRERY_TRY(rollback_->visit(first_, [&](const RunningGame& game) -> Result<> {
    ORRERY_TRY_ASSIGN(recorder, Recorder::start(path, game, true));
    return {};
  }));
  for (Tick tick = first(); tick < log_.length(); ++tick)
    ORRERY_TRY(recorder->append(*game_, log_.at(tick), fingerprint_at(tick + 1)));
  return rollback_->visit(rollback_->confirmed(),
                          [&](const RunningGame& game) { return recorder->finish(game); });
}

std::string Chronicle::save_at(Tick tick) const {
  if (states_.empty() || tick < states_.front().tick || tick > states_.back().tick) return {};
  std::string save;
  std::ignore = rollback_->visit(states_[tick - states_.front().tick],
                                 [&](const RunningGame& game) -> Result<> {
                                   ORRERY_TRY_ASSIGN(save, encode_game(game));
                                   return {};
                                 });
  return save;
}

void Chronicle::forget_states_up_to(Tick tick) {
  while (!states_.empty() && states_.front().tick <= tick) states_.pop_front();
}

}  // namespace orrery::net::detail
