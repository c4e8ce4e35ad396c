// The owner's ticks: gathers each one's input from the Desk and steps the game.
#pragma once

#include <orrery/server/detail/intake.hpp>
#include <orrery/server/detail/scribe.hpp>

namespace orrery::server {

class Ticker {
 public:
  Ticker(const ShardSetup& setup, Executor& executor, Desk& desk)
      : setup_(setup), executor_(executor), desk_(desk), intake_(setup.limits) {}

  /// It fails only if the game fails with no command at all.
  Result<SteppedTick> step();
  [[nodiscard]] bool has_waiting_commands() const { return intake_.waiting() > 0; }

 private:
  [[nodiscard]] TickRecord empty_record() const;
  void gather_letters(TickRecord& record, Clock::time_point now);
  /// Leaves out of the record what the game fails on.
  Result<TickOutputs> run_guarded(TickRecord& record, Clock::time_point now);
  void hold_back(TickRecord& record, std::size_t letter, Clock::time_point now);

  const ShardSetup& setup_;
  Executor& executor_;
  Desk& desk_;
  Intake intake_;
  std::map<std::string, Clock::time_point> held_lines_;  ///< until when
};

}  // namespace orrery::server
