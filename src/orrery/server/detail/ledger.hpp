// What a shard's durable ticks have told the world outside, as far as that is still wanted: recent
// receipts and events, and the letters that no peer has confirmed. The ticks decide all of it, so a
// restart comes to the same. No system can read it, so it is not in the World.
#pragma once

#include <deque>

#include <orrery/server/detail/executor.hpp>
#include <orrery/server/detail/limits.hpp>

namespace orrery::server {

class Ledger {
 public:
  struct Outbox {
    std::uint64_t last = 0;
    std::deque<LetterPiece> pieces;
  };
  /// Small enough for a broker whose limit has been lowered to 128 KiB.
  static constexpr std::size_t piece_size = 32 << 10;

  explicit Ledger(const ServerLimits& limits = {}, StoredLedger stored = {});
  [[nodiscard]] StoredLedger stored() const;

  void add(TickOutputs outputs);
  /// The peer has the pieces up to that number.
  void acknowledge(const std::string& peer, std::uint64_t number);
  [[nodiscard]] std::map<std::string, std::uint64_t> acknowledged() const;

  /// Null unless it is recent.
  [[nodiscard]] const CommandReceipt* receipt(const PlayerKey& key, std::uint64_t sequence) const;
  /// Events are numbered from 1.
  [[nodiscard]] std::uint64_t last_event() const { return last_event_; }
  [[nodiscard]] std::uint64_t first_event() const { return last_event_ + 1 - events_.size(); }
  [[nodiscard]] const ToldEvent& event(std::uint64_t id) const {
    return events_[id - first_event()];
  }
  [[nodiscard]] const std::map<std::string, Outbox>& outboxes() const { return outboxes_; }
  /// The number of the latest letter on that line.
  [[nodiscard]] std::uint64_t received(const std::string& line) const;

 private:
  void keep(std::vector<CommandReceipt> receipts, std::vector<ToldEvent> events);

  std::size_t most_receipts_;
  std::size_t most_events_;
  std::deque<CommandReceipt> receipts_;
  std::size_t receipt_bytes_ = 0;
  std::deque<ToldEvent> events_;
  std::size_t event_bytes_ = 0;
  std::uint64_t last_event_;
  std::map<std::string, Outbox> outboxes_;
  std::map<std::string, std::uint64_t> received_;
};

}  // namespace orrery::server
