// Where a server's threads meet. Nothing is here before it is durable, except what clients have
// just sent.
#pragma once

#include <mutex>

#include <orrery/server/detail/ledger.hpp>

namespace orrery::server {

/// Stands for a request that waits for its answer.
using Ticket = std::uint64_t;

struct Submission {
  Ticket ticket = 0;
  SignedCommand command;  ///< an unsigned one may leave its sequence number at 0
  std::uint32_t address = 0;
  Clock::time_point arrived;
};

struct Verdict {
  enum class Kind : std::uint8_t { done, repeated, taken, early, busy, too_many_new, full };

  Ticket ticket = 0;
  Kind kind = Kind::done;
  CommandReceipt receipt;  ///< unless it is done, only the key, the sequence and the command
  std::uint64_t next_sequence = 0;
};

struct ShardFigures {
  std::uint64_t epochs = 0;
  std::uint64_t anchored_epochs = 0;
  std::uint64_t players = 0;
  std::uint64_t entities = 0;
  std::uint64_t waiting_commands = 0;
  // Since this process began.
  std::uint64_t ticks = 0;
  std::uint64_t writes = 0;
  std::uint64_t takeovers = 0;
  Clock::duration in_ticks{};
  Clock::duration in_writes{};
};

/// Hold `mutex` to touch anything but `wake`.
struct Desk {
  std::mutex mutex;
  /// Has the HTTP thread look here.
  std::function<void()> wake;

  /// Counts up when this process gains or loses its shard.
  std::uint64_t term = 0;
  bool owns_shard = false;
  bool is_ending = false;
  std::string shard;
  std::string world;
  GameState durable;
  Clock::time_point durable_at;
  Ledger ledger;
  ShardFigures figures;

  std::vector<Submission> submissions;
  std::vector<Verdict> verdicts;
  std::map<std::string, std::deque<ShardLetter>> letters;  ///< by line, for the next ticks
};

}  // namespace orrery::server
