#include <orrery/net/rollback.hpp>

#include <algorithm>

#include <orrery/contracts/placement.hpp>
#include <orrery/core/trace.hpp>

namespace orrery::net {

Rollback::Rollback(RunningGame& game, RollbackListener& listener)
    : game_(&game),
      listener_(&listener),
      confirmed_(game.state()),
      before_confirmed_(confirmed_.world) {
  cues_.listen(&listener);
  cues_.jump(game.tick());
}

const Snapshot& Rollback::previous() const {
  if (ahead_.empty()) return before_confirmed_;
  return ahead_.size() == 1 ? confirmed_.world : ahead_[ahead_.size() - 2].after.world;
}

Result<> Rollback::visit(const GameState& state, FunctionRef<Result<>(const RunningGame&)> look) {
  ORRERY_TRY(game_->restore(state));
  Result<> outcome = look(*game_);
  ORRERY_TRY(game_->restore(latest()));
  return outcome;
}

void Rollback::confirm_before(Tick known) {
  for (; !ahead_.empty() && confirmed_.tick < known; ahead_.pop_front()) {
    Played& played = ahead_.front();
    before_confirmed_ = std::exchange(confirmed_, std::move(played.after)).world;
    const bool is_present = ahead_.size() == 1;
    if (!is_present) scratch_.restore(confirmed_.world);
    const World& world = is_present ? game_->world() : scratch_;
    for (const auto& [command, why] : played.refused) listener_->refuse(command, why);
    listener_->confirm(
        {played.admitted, confirmed_, fingerprint_of(confirmed_.stage, world), played.cues});
  }
}

Result<bool> Rollback::play(Input asked, bool is_final) {
  ORRERY_TRY(listener_->before_step());
  Played played{asked, std::move(asked)};
  game_->admit(played.admitted, [&](const EncodedCommand& command, const Error& why) {
    played.refused.emplace_back(command, why);
  });
  const Tick tick = present();
  const Result<> stepped = game_->step(played.admitted);
  if (!is_final && (!stepped || game_->entered() > tick)) {
    ORRERY_TRY(game_->restore(latest()));
    return false;
  }
  if (!stepped) {
    fatal_input_ = std::move(played.admitted);
    return stepped.error();
  }
  played.after = game_->state();
  played.cues.assign(game_->cues().begin(), game_->cues().end());
  for (const Teleported& event : game_->world().events<Teleported>())
    played.teleported.push_back(event.entity);
  teleported_.insert(teleported_.end(), played.teleported.begin(), played.teleported.end());
  cues_.revise(tick, played.cues);
  ahead_.push_back(std::move(played));
  return true;
}

Result<> Rollback::play_on(Tick goal, Tick known, FunctionRef<Input(Tick)> input_at) {
  confirm_before(known);
  while (present() < goal && (present() < known || !waits_for_certainty_)) {
    ORRERY_TRY_ASSIGN(const bool played, play(input_at(present()), present() < known));
    waits_for_certainty_ = !played;
    confirm_before(known);
  }
  return {};
}

Result<> Rollback::play_again(std::size_t kept, Tick goal, Tick known,
                              FunctionRef<Input(Tick)> input_at) {
  const ProfileZone zone("rollback");
  const GameState shown = latest();
  const Tick depth = ahead_.size() - kept;
  counts_ = {counts_.rollbacks + 1, counts_.ticks_again + depth, std::max(counts_.deepest, depth)};
  for (; ahead_.size() > kept; ahead_.pop_back()) {
    const std::vector<Entity>& moved = ahead_.back().teleported;
    teleported_.insert(teleported_.end(), moved.begin(), moved.end());
  }
  const GameState shared = latest();
  waits_for_certainty_ = false;
  ORRERY_TRY(game_->restore(shared));
  ORRERY_TRY(play_on(std::min(goal, shown.tick), known, input_at));
  if (game_->entered() <= shared.tick)
    listener_->correct({shared.world, shown.world, game_->world(), teleported_});
  return {};
}

Result<> Rollback::play_to(Tick goal, Tick known, FunctionRef<Input(Tick)> input_at) {
  teleported_.clear();
  std::size_t right = 0;
  while (right < ahead_.size() && confirmed_.tick + right < goal &&
         ahead_[right].asked == input_at(confirmed_.tick + right)) {
    ++right;
  }
  if (right < ahead_.size()) ORRERY_TRY(play_again(right, goal, known, input_at));
  return play_on(goal, known, input_at);
}

}  // namespace orrery::net
