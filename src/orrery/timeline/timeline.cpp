#include <orrery/timeline/timeline.hpp>

#include <algorithm>

#include <orrery/core/trace.hpp>

namespace orrery {
namespace {

/// The trail gets this fraction of the budget, and the keyframes the rest.
constexpr std::size_t trail_share = 4;
/// A seek that goes back no further than this is taken for a rewind.
constexpr Tick longest_rewind_step = 8;

}  // namespace

Timeline::Timeline(Simulation& simulation, std::size_t budget_bytes, InputLog recorded)
    : simulation_(&simulation), budget_(budget_bytes), log_(std::move(recorded)) {
  if (log_.length() < tick()) log_ = InputLog::from({}, tick()).value();
  add_keyframe(simulation.state());
}

void Timeline::add_keyframe(GameState state) {
  const std::size_t bytes =
      state.world.bytes_beyond(keyframes_.empty() ? Snapshot() : keyframes_.back().state.world);
  keyframes_.push_back({std::move(state), bytes});
  keyframe_bytes_ += bytes;
}

void Timeline::thin_keyframes() {
  while (keyframes_.size() > 1 && keyframe_bytes_ > budget_ - budget_ / trail_share) {
    const Tick origin = first();
    spacing_ *= 2;
    keyframe_bytes_ = 0;
    for (Kept& kept : std::exchange(keyframes_, {})) {
      if ((kept.state.tick - origin) % spacing_ == 0) add_keyframe(std::move(kept.state));
    }
  }
}

// Older states of the trail are counted by what the newer ones do not share, so they can go alone.
void Timeline::extend_trail() {
  GameState state = simulation_->state();
  if (!trail_.empty()) {
    trail_bytes_ += trail_.back().bytes = trail_.back().state.world.bytes_beyond(state.world);
  }
  trail_.push_back({std::move(state)});
  while (trail_bytes_ > budget_ / trail_share) {
    trail_bytes_ -= trail_.front().bytes;
    trail_.pop_front();
  }
}

Result<> Timeline::step() {
  failed_at_ = tick();
  ORRERY_TRY(simulation_->step(log_.at(tick())));
  failed_at_.reset();
  if ((tick() - first()) % spacing_ == 0 && tick() > keyframes_.back().state.tick) {
    add_keyframe(simulation_->state());
    thin_keyframes();
  }
  return {};
}

void Timeline::drop_future() {
  log_.truncate(tick());
  while (keyframes_.back().state.tick > tick()) {
    keyframe_bytes_ -= keyframes_.back().bytes;
    keyframes_.pop_back();
  }
  trail_.clear();
  trail_bytes_ = 0;
}

Result<> Timeline::advance(const Input& input) {
  if (failed_at_) ORRERY_TRY(seek(*failed_at_));
  drop_future();
  log_.append(input);
  return step();
}

const GameState& Timeline::latest_at_or_before(Tick target) const {
  const auto tick_of = [](const Kept& kept) { return kept.state.tick; };
  const GameState& keyframe =
      std::prev(std::ranges::upper_bound(keyframes_, target, {}, tick_of))->state;
  const auto later = std::ranges::upper_bound(trail_, target, {}, tick_of);
  const bool trail_is_nearer =
      later != trail_.begin() && tick_of(*std::prev(later)) > keyframe.tick;
  return trail_is_nearer ? std::prev(later)->state : keyframe;
}

Result<> Timeline::seek(Tick target) {
  if (target < first() || target > last()) {
    return Error{ErrorCode::not_found, fmt::format("there is no tick {}: play runs from {} to {}.",
                                                   target, first(), last())};
  }
  const Zone zone("seek");
  const GameState from = latest_at_or_before(target);
  const bool rewinding =
      target < tick() && tick() - target <= longest_rewind_step && from.tick < target;
  if (target < tick() || from.tick > tick() || failed_at_) {
    ORRERY_TRY(simulation_->restore(from));
    failed_at_.reset();
  }
  if (rewinding) {
    trail_.clear();
    trail_bytes_ = 0;
  }
  while (tick() < target) {
    ORRERY_TRY(step());
    if (rewinding) extend_trail();
  }
  return {};
}

}  // namespace orrery
