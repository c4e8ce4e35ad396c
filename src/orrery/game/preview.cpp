#include <orrery/game/preview.hpp>

#include <algorithm>

#include <orrery/core/trace.hpp>
#include <orrery/timeline/timeline.hpp>

namespace orrery {

Result<> Preview::copy_at(const GameState& state) {
  if (!copy_ || loads_ != game_->loads()) {
    ORRERY_TRY_ASSIGN(copy_, game_->copy());
    loads_ = game_->loads();
  }
  return copy_->restore(state);
}

std::uint64_t Preview::edition() const {
  return game_->loads() << 40 | (timeline_ != nullptr ? timeline_->revision() : 0);
}

Result<> Preview::recall(Tick first, Tick last, FunctionRef<void(const World&)> see,
                         std::optional<std::size_t> branch) {
  const ProfileZone zone("preview");
  if (timeline_ == nullptr) return Error{ErrorCode::unavailable, "this Preview has no timeline."};
  if (branch && *branch >= timeline_->branches().size())
    return Error{ErrorCode::not_found, fmt::format("there is no branch {}.", *branch)};
  const bool is_other = branch && *branch != timeline_->branch();
  const InputLog other = is_other ? timeline_->log_of(*branch) : InputLog();
  const InputLog& log = is_other ? other : timeline_->log();
  first = std::max({first, timeline_->first(), game_->entered()});
  last = std::min(last, log.length());
  if (first > last) return {};
  const Tick shared =
      is_other ? std::max(log.agrees_until(timeline_->log()), timeline_->first()) : first;
  ORRERY_TRY_ASSIGN(const GameState start, timeline_->keyframe_for(std::min(first, shared)));
  ORRERY_TRY(copy_at(start));
  while (true) {
    if (copy_->tick() >= first && copy_->entered() == game_->entered()) see(copy_->world());
    if (copy_->tick() >= last) return {};
    ORRERY_TRY(copy_->step(log.at(copy_->tick())));
  }
}

Result<> Preview::try_out(Input input, Tick ticks, FunctionRef<void(const World&)> see) {
  const ProfileZone zone("preview");
  ORRERY_TRY(copy_at(game_->state()));
  for (Tick i = 0; i < ticks; ++i) {
    ORRERY_TRY(copy_->step(input));
    if (copy_->entered() != game_->entered()) break;
    see(copy_->world());
    input = input.held_on();
  }
  return {};
}

}  // namespace orrery
