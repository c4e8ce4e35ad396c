// Writes the tail. What a tick tells the world outside reaches the Desk only through this, once the
// tick is durable.
#pragma once

#include <orrery/server/detail/archivist.hpp>
#include <orrery/server/detail/desk.hpp>
#include <orrery/server/detail/replica.hpp>

namespace orrery::server {

struct SteppedTick {
  TickRecord record;
  TickOutputs outputs;
  std::vector<Verdict> verdicts;
  GameState state;
  std::uint64_t fingerprint = 0;
};

/// For one thread at a time.
class Scribe {
 public:
  Scribe(const ShardSetup& setup, Log& tail, TailState state, Desk& desk, RunningGame twin);

  /// Several at once, if the last write was slow.
  Result<> write(std::vector<SteppedTick> ticks);
  /// Closes the epoch of another build, if one is open, and begins this build's at that state.
  Result<> write_checkpoint(Checkpoint checkpoint, const GameState& state);
  /// Leaves a snapshot with nothing after it.
  Result<> close(const GameState& state);

  /// Whether a write failed because another process has claimed the shard.
  [[nodiscard]] bool is_fenced() const { return fenced_; }
  [[nodiscard]] const ChainTip& tip() const { return state_.tip; }

 private:
  Result<> append(EntryKind kind, std::string_view entry);
  Result<> write_within_epoch(std::span<SteppedTick> ticks);
  [[nodiscard]] EpochHead head_at(const GameState& state) const;
  Result<> seal(EpochHead head);
  void order_snapshot(const GameState& state);
  Result<> write_snapshot_if_ready();

  const ShardSetup& setup_;
  Log& tail_;
  TailState state_;
  Desk& desk_;
  Digest open_hash_;
  std::size_t open_bytes_ = 0;
  std::size_t epochs_since_snapshot_;
  bool fenced_ = false;
  Archivist archivist_;
};

}  // namespace orrery::server
