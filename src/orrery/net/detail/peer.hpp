// What a host and a guest do alike: keep time, take the local player's input, and play.
#pragma once

#include <orrery/net/detail/chronicle.hpp>
#include <orrery/net/detail/switchboard.hpp>
#include <orrery/net/detail/turns.hpp>
#include <orrery/timeline/detail/pacer.hpp>

namespace orrery::net::detail {

/// A Channel's clock counts in parts of a tick.
inline constexpr int clock_parts = 16;

Result<> check_settings(const MatchSettings& settings, const Game& game);

class Peer : public Match, private RollbackListener {
 public:
  Result<> pass(RealTime elapsed) final;
  void wish_pause(bool wished) final { wishes_pause_ = wished && player_; }
  void leave() final;
  [[nodiscard]] MatchStatus status() const final;
  [[nodiscard]] Result<> verdict() const final;
  [[nodiscard]] Snapshot previous() const final;
  [[nodiscard]] float fraction() const final { return stands_ ? 1 : pacer_.fraction(); }
  Result<> visit_confirmed(FunctionRef<Result<>(const RunningGame&)> look) final;

 protected:
  Peer(RunningGame& game, Participant& participant, std::unique_ptr<Wire> wire,
       std::optional<Address> host, const MatchSettings& settings);

  // In each pass, in this order. Until `begin`, only the first and the last are called.

  /// `waited` is the time that counts towards a timeout.
  virtual Result<> listen(RealTime waited) = 0;
  /// How many ticks to play at once beyond those that are due. It may change the pacer's tempo.
  virtual Tick keep_in_step(RealTime /*elapsed*/) { return 0; }
  /// The local player's, before it is added to `turns_`.
  virtual void share(const Turn& turn) = 0;
  /// Input is needed for the ticks before that one.
  virtual void need_turns(Tick /*end*/) {}
  virtual void speak() = 0;
  [[nodiscard]] virtual RealTime ping() const = 0;

  /// From the game's present state.
  Result<> begin();
  /// Tells the participant of what changes.
  void set_table(Table table);
  /// Play goes no further, and what was predicted is taken back.
  void end_now(const Result<>& outcome);
  /// As short as it can be for a receiver who has that player's last.
  [[nodiscard]] Message shortest(const Turn& turn) const;
  [[nodiscard]] bool has_begun() const { return rollback_.has_value(); }
  [[nodiscard]] bool has_ended() const { return has_begun() && confirmed() >= end_; }
  [[nodiscard]] Tick confirmed() const { return rollback_->confirmed().tick; }
  [[nodiscard]] double ticks_in(RealTime time) const;
  [[nodiscard]] int window() const { return *settings_.rollback; }
  [[nodiscard]] int input_delay() const;
  [[nodiscard]] Evidence evidence_at(Tick tick) const;

  RunningGame* game_;
  Participant* participant_;
  MatchSettings settings_;
  Switchboard switchboard_;
  RealTime now_{};
  Pacer pacer_;
  std::optional<Rollback> rollback_;
  std::optional<Turns> turns_;
  std::optional<Chronicle> chronicle_;
  Table table_;
  std::optional<int> player_;
  bool wishes_pause_ = false;
  Tick end_;
  bool over_ = false;
  Result<> verdict_;
  Result<> failure_;  ///< what `pass` ends with

 private:
  Result<> play_due_ticks(RealTime elapsed);
  void take_turn();
  [[nodiscard]] MatchPhase phase() const;

  void play(const GivenCue& cue) override { participant_->play(cue); }
  void cancel(const CueKey& key) override { participant_->cancel(key); }
  Result<> before_step() override { return participant_->before_step(); }
  void confirm(const ConfirmedTick& tick) override;
  void refuse(const EncodedCommand& command, const Error& why) override;
  void correct(const Correction& correction) override { participant_->correct(correction); }

  bool hosts_;
  std::optional<RealTime> left_at_;
  Tick owed_ = 0;       ///< ticks that were due, and had to wait
  bool stands_ = true;  ///< the latest tick that was due has not been played
  RealTime stalled_{};
};

}  // namespace orrery::net::detail
