#include <orrery/timeline/detail/keyframes.hpp>

#include <algorithm>
#include <utility>

namespace orrery::detail {
namespace {

/// The trail gets this fraction of the budget, and the keyframes the rest.
constexpr std::size_t trail_share = 4;

// Memory that is touched for the first time costs a tenth of a tick of many boxes. Keyframes that
// grow faster than this would soon be thinned anyway.
constexpr std::size_t cheap_bytes_a_tick = 16 << 10;
constexpr Tick early_spacing = 32;

}  // namespace

Keyframes::Keyframes(GameState first, std::size_t budget_bytes) : budget_(budget_bytes) {
  insert(std::move(first));
}

const GameState& Keyframes::latest_at_or_before(Tick tick) const {
  const GameState& keyframe = std::prev(kept_.upper_bound(tick))->second.state;
  const auto later =
      std::ranges::upper_bound(trail_, tick, {}, [](const Kept& kept) { return kept.state.tick; });
  const bool trail_is_nearer =
      later != trail_.begin() && std::prev(later)->state.tick > keyframe.tick;
  return trail_is_nearer ? std::prev(later)->state : keyframe;
}

void Keyframes::insert(GameState state) {
  const Tick tick = state.tick;
  const auto later = kept_.lower_bound(tick);
  if (later != kept_.end() && later->first == tick) return;
  const std::size_t bytes = state.world.bytes_beyond(
      later == kept_.begin() ? Snapshot() : std::prev(later)->second.state.world);
  kept_.emplace_hint(later, tick, Kept{std::move(state), bytes});
  kept_bytes_ += bytes;
}

void Keyframes::add(GameState state) {
  insert(std::move(state));
  const Tick spanned = kept_.rbegin()->first - first();
  if (spacing_ < early_spacing && spanned >= early_spacing &&
      (kept_bytes_ - kept_.begin()->second.bytes) / spanned > cheap_bytes_a_tick)
    double_spacing();
  fit_budget();
}

void Keyframes::fit_budget() {
  const auto too_much = [&] {
    return kept_bytes_ + shelved_bytes_ > budget_ - budget_ / trail_share;
  };
  for (; !shelved_.empty() && too_much(); shelved_.pop_front()) {
    shelved_bytes_ -= shelved_.front().kept.bytes;
  }
  while (kept_.size() > 1 && too_much()) double_spacing();
}

void Keyframes::double_spacing() {
  const Tick origin = first();
  spacing_ *= 2;
  kept_bytes_ = 0;
  for (auto& [tick, kept] : std::exchange(kept_, {})) {
    if (tick == origin || (spacing_ != 0 && (tick - origin) % spacing_ == 0))
      insert(std::move(kept.state));
  }
  if (spacing_ == 0) spacing_ = Tick{1} << 63;
}

void Keyframes::drop_after(Tick tick) {
  for (auto later = kept_.upper_bound(tick); later != kept_.end(); later = kept_.erase(later)) {
    kept_bytes_ -= later->second.bytes;
  }
  clear_trail();
}

// The latest are the first to go, since each is counted by what the one before does not share.
void Keyframes::shelve_after(Tick tick, std::size_t branch) {
  for (auto later = kept_.rbegin(); later->first > tick; ++later) {
    shelved_bytes_ += later->second.bytes;
    shelved_.push_back({branch, later->second});
  }
  drop_after(tick);
}

void Keyframes::unshelve(std::size_t branch) {
  for (auto one = shelved_.rbegin(); one != shelved_.rend(); ++one) {
    if (one->branch != branch) continue;
    shelved_bytes_ -= one->kept.bytes;
    insert(one->kept.state);
  }
  std::erase_if(shelved_, [&](const Shelved& one) { return one.branch == branch; });
  fit_budget();
}

// Older states of the trail are counted by what the newer ones do not share, so they can go alone.
void Keyframes::extend_trail(GameState state) {
  if (!trail_.empty()) {
    trail_bytes_ += trail_.back().bytes = trail_.back().state.world.bytes_beyond(state.world);
  }
  trail_.push_back({std::move(state)});
  while (trail_bytes_ > budget_ / trail_share) {
    trail_bytes_ -= trail_.front().bytes;
    trail_.pop_front();
  }
}

void Keyframes::clear_trail() {
  trail_.clear();
  trail_bytes_ = 0;
}

}  // namespace orrery::detail
