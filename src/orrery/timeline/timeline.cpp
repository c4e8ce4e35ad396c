#include <orrery/timeline/timeline.hpp>

#include <algorithm>

#include <orrery/core/trace.hpp>

namespace orrery {
namespace {

/// A seek that goes back no further than this is taken for a rewind.
constexpr Tick longest_rewind_step = 64;

}  // namespace

Timeline::Timeline(Simulation& simulation, std::size_t budget_bytes, InputLog recorded)
    : simulation_(&simulation),
      log_(std::move(recorded)),
      keyframes_(simulation.state(), budget_bytes) {
  if (log_.length() < tick()) log_.append(Input(), tick() - log_.length());
  cues_.jump(tick());
}

void Timeline::borrow_keyframes(KeyframeSource source) {
  source_ = std::move(source);
  source_holds_until_ = last();
}

void Timeline::inherit(PlayedInput played, Tick until, KeyframeSource states) {
  log_ = std::move(played.log);
  lines_ = std::move(played.lines);
  branch_ = played.branch;
  source_ = std::move(states);
  source_holds_until_ = inherited_until_ = until;
  ++revision_;
}

void Timeline::recompute_future() {
  if (tick() >= inherited_until_) return;
  keyframes_.drop_after(tick());
  inherited_until_ = tick();
  source_holds_until_ = std::min(source_holds_until_, tick());
  ++revision_;
}

Result<GameState> Timeline::nearest_keyframe(Tick target, Tick reached) {
  GameState kept = keyframes_.latest_at_or_before(target);
  const Tick nearest = std::max(kept.tick, reached);
  if (!source_ || nearest >= target) return kept;
  ORRERY_TRY_ASSIGN(auto borrowed, source_(nearest, std::min(target, source_holds_until_)));
  if (!borrowed) return kept;
  keyframes_.add(*borrowed);
  return std::move(*borrowed);
}

Result<> Timeline::step() {
  failed_at_ = tick();
  ORRERY_TRY(simulation_->step(log_.at(tick())));
  failed_at_.reset();
  if (keyframes_.wants(tick())) keyframes_.add(simulation_->state());
  if (after_step_) after_step_();
  return {};
}

Result<> Timeline::advance(const Input& input) {
  if (failed_at_) ORRERY_TRY(seek(*failed_at_));
  recompute_future();
  const Tick now = tick();
  if (now < last() && input != log_.at(now)) {
    leave_branch(now);
    lines_.push_back({{branch_, now}});
    branch_ = lines_.size() - 1;
    log_.truncate(now);
  }
  if (now == last()) log_.append(input);
  ORRERY_TRY(step());
  cues_.play(now, simulation_->cues());
  return {};
}

Result<> Timeline::seek(Tick target) {
  if (target < first() || target > last()) {
    return Error{ErrorCode::not_found, fmt::format("there is no tick {}: play runs from {} to {}.",
                                                   target, first(), last())};
  }
  if (target != tick() || failed_at_) cues_.jump(target);
  return go_to(target, false);
}

Result<> Timeline::go_to(Tick target, bool state_is_stale) {
  const ProfileZone zone("seek");
  const bool can_go_on = !state_is_stale && !failed_at_ && tick() <= target;
  ORRERY_TRY_ASSIGN(const GameState from, nearest_keyframe(target, can_go_on ? tick() : 0));
  const bool rewinding =
      target < tick() && tick() - target <= longest_rewind_step && from.tick < target;
  if (!can_go_on || from.tick > tick()) {
    ORRERY_TRY(simulation_->restore(from));
    failed_at_.reset();
  }
  if (rewinding) keyframes_.clear_trail();
  while (tick() < target) {
    ORRERY_TRY(step());
    if (rewinding) keyframes_.extend_trail(simulation_->state());
  }
  return {};
}

void Timeline::leave_branch(Tick shared_until) {
  Line& line = lines_[branch_];
  line.last = last();
  line.input = log_.slice(line.fork, last());
  keyframes_.shelve_after(shared_until, branch_);
  source_holds_until_ = std::min(source_holds_until_, shared_until);
  inherited_until_ = std::min(inherited_until_, shared_until);
  abandoned_ = branch_;
  ++revision_;
}

InputLog Timeline::log_of(std::size_t branch) const {
  // From the branch up to the first, each line gives the ticks before where the last one began.
  std::vector<std::pair<std::size_t, Tick>> parts;
  Tick end = lines_[branch].last;
  for (std::size_t line = branch; line != branch_ && end > 0; line = lines_[line].parent) {
    parts.emplace_back(line, end);
    end = std::min(end, lines_[line].fork);
  }
  InputLog log = log_;
  log.truncate(end);
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    log.append(lines_[part->first].input, part->second);
  }
  return log;
}

Result<> Timeline::return_to(std::size_t branch) {
  if (branch >= lines_.size()) {
    return Error{ErrorCode::not_found,
                 fmt::format("there is no branch {}: the last is {}.", branch, lines_.size() - 1)};
  }
  if (branch == branch_) return seek(last());
  InputLog log = log_of(branch);
  leave_branch(std::max(first(), log.agrees_until(log_)));
  log_ = std::move(log);
  branch_ = branch;
  lines_[branch].input = {};
  keyframes_.unshelve(branch);
  cues_.jump(last());
  return go_to(last(), true);
}

std::vector<TimelineBranch> Timeline::branches() const {
  std::vector<TimelineBranch> all(lines_.begin(), lines_.end());
  all[branch_].last = last();
  return all;
}

}  // namespace orrery
