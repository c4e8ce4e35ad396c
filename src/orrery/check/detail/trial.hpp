// One more run of a game, which compares itself with the plain run wherever it has had the same
// input. It is a Simulation, so a Timeline can drive it.
#pragma once

#include <orrery/check/detail/reference.hpp>

namespace orrery::detail {

/// A call that finds a failure keeps it in `failure` and returns an error.
class Trial final : public Simulation {
 public:
  /// `how` tells this run from the plain one in a message.
  Trial(const Reference& reference, std::string how, std::optional<CheckFailure>& failure);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  Result<> start();
  /// Goes on with this game, which should be in the same state.
  Result<> replace(RunningGame game);
  /// With the plain run's input.
  Result<> step_on() { return step(reference_->input().at(tick())); }
  Result<> run_to(Tick end);
  Result<> fail(CheckFailure failure);

  [[nodiscard]] RunningGame& game() { return *game_; }
  [[nodiscard]] Tick tick() const override { return game_->tick(); }
  Result<> step(const Input& input) override;
  [[nodiscard]] std::span<const GivenCue> cues() const override { return game_->cues(); }
  [[nodiscard]] GameState state() const override { return game_->state(); }
  /// The state must be one that had the plain run's input.
  Result<> restore(const GameState& state) override;
  [[nodiscard]] std::uint64_t fingerprint() const override { return game_->fingerprint(); }

 private:
  /// Where a step first left the plain run.
  struct Parting {
    const Imprint* expected = nullptr;  ///< null if the plain run had no more
    std::optional<Imprint> actual;      ///< with its snapshot; empty if this run had no more
  };

  void expect(const Moment* moment);
  void take(Imprint imprint, const World& world);
  /// `step` is the tick that was just computed, if any was.
  Result<> verify(std::optional<Tick> step);
  void blame(CheckFailure& failure) const;

  const Reference* reference_;
  std::string how_;
  std::optional<CheckFailure>* failure_;
  ImprintTaker taker_;
  std::optional<RunningGame> game_;
  bool on_track_ = true;
  const Moment* expected_ = nullptr;
  std::size_t taken_ = 0;
  std::optional<Parting> parting_;
};

}  // namespace orrery::detail
