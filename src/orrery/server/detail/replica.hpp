// A shard's state, as far as its tail has been read: the last snapshot, and the ticks since.
#pragma once

#include <orrery/server/detail/ledger.hpp>
#include <orrery/server/detail/shard_setup.hpp>

namespace orrery::server {

/// What the tail's next writer needs to know.
struct TailState {
  std::uint64_t position = 0;
  ChainTip tip;
  std::vector<TickRecord> open;  ///< since the last seal
  std::vector<Epoch> sealed;     ///< since the last snapshot, so the archive may lack them
};

class Replica {
 public:
  /// Up to the tail's end.
  static Result<Replica> load(const ShardSetup& setup, Log& tail);
  /// After an error it is of no use.
  Result<> catch_up(Log& tail);
  /// Fails unless the two logs are of one moment, as copies of them may not be.
  [[nodiscard]] Result<> check_against(Log& archive) const;

  [[nodiscard]] bool has_world() const { return executor.has_value(); }
  /// Whether this build must write a checkpoint before it goes on.
  [[nodiscard]] bool is_foreign() const {
    return has_world() && (diverged_ || state.tip.build != setup_->catalog.build);
  }

  std::optional<Executor> executor;
  Ledger ledger;
  TailState state;
  /// The snapshot's save, while no tick has followed it.
  std::optional<std::string> exact_save;

 private:
  explicit Replica(const ShardSetup& setup) : ledger(setup.limits), setup_(&setup) {}

  template <class T>
  Result<T> read(const LogEntry& entry) const;
  Result<> take_ticks(LooseTicks loose);
  Result<> take_seal(EpochHead head);
  Result<> take_snapshot(const ShardSnapshot& snapshot);

  const ShardSetup* setup_;
  bool diverged_ = false;
};

}  // namespace orrery::server
