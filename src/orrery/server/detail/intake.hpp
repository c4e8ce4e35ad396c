// Chooses the commands of each tick from those that wait. A player's go in the order of their
// sequence numbers, and players in the order in which their commands came.
#pragma once

#include <orrery/server/detail/desk.hpp>
#include <orrery/server/detail/rates.hpp>

namespace orrery::server {

class Intake {
 public:
  struct Chosen {
    std::vector<SignedCommand> commands;
    std::vector<std::vector<Ticket>> tickets;  ///< of each; a retry may have joined the first
    std::vector<Verdict> others;
  };

  explicit Intake(const ServerLimits& limits)
      : limits_(limits), newcomers_(limits.address_new_players, std::chrono::minutes(1)) {}

  Chosen choose(std::vector<Submission> fresh, Executor& executor, Clock::time_point now);
  [[nodiscard]] std::size_t waiting() const { return count_; }

 private:
  struct Waiting {
    SignedCommand command;
    std::vector<Ticket> tickets;
    Clock::time_point arrived;
  };
  using Line = std::map<std::uint64_t, Waiting>;

  /// Empty if it waits now.
  std::optional<Verdict::Kind> admit(Submission& submission, std::uint64_t next, bool is_new,
                                     Clock::time_point now);
  Waiting remove(Line& line);

  ServerLimits limits_;
  Rates<std::uint32_t> newcomers_;
  std::unordered_map<std::string, Line> lines_;
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace orrery::server
