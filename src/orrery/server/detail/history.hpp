// A shard's epochs in order, from its archive and then its tail, with their signatures and links
// checked. It runs none of the game's code.
#pragma once

#include <deque>

#include <orrery/server/detail/records.hpp>

namespace orrery::server {

class ShardHistory {
 public:
  /// With no `signer`, it is whoever signed the first entry.
  static Result<ShardHistory> open(const LogOpener& open, PlayerKey signer);

  /// An error names the epoch. After the last, `loose` has the ticks that none holds yet.
  Result<std::optional<Epoch>> next();

  [[nodiscard]] const ChainTip& tip() const { return tip_; }
  [[nodiscard]] const PlayerKey& signer() const { return signer_; }
  [[nodiscard]] const std::vector<LooseTicks>& loose() const { return loose_; }
  /// The tail's latest.
  [[nodiscard]] const std::optional<ShardSnapshot>& snapshot() const { return snapshot_; }

  static Error altered(std::uint64_t epoch, std::string_view how);

 private:
  Result<std::optional<Epoch>> next_in_archive();
  Result<std::optional<Epoch>> next_in_tail();
  Result<> link(const Epoch& epoch);

  std::unique_ptr<Log> archive_;
  std::uint64_t position_ = 0;
  std::deque<LogEntry> tail_;
  PlayerKey signer_;
  ChainTip tip_;
  Tick end_ = 0;  ///< of the last epoch or loose tick
  std::vector<LooseTicks> loose_;
  std::optional<ShardSnapshot> snapshot_;
};

}  // namespace orrery::server
