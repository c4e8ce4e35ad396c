// Plays a game ahead of what is certain, and plays it again where the guess was wrong. It knows
// nothing of networks: see match.hpp.
#pragma once

#include <deque>

#include <orrery/game/running_game.hpp>

namespace orrery::net {

/// A tick whose input is final.
struct ConfirmedTick {
  const Input& input;  ///< as it was admitted
  const GameState& after;
  std::uint64_t fingerprint;
  std::span<const GivenCue> cues;
};

/// One tick as it was shown, and as a rollback has made it.
struct Correction {
  const Snapshot& shared_past;
  const Snapshot& shown;
  const World& corrected;
  std::span<const Entity> teleported;  ///< since the shared past, in either
};

/// It hears each cue once, as soon as it is predicted.
class RollbackListener : public CueListener {
 public:
  void play(const GivenCue& /*cue*/) override {}
  virtual Result<> before_step() { return {}; }
  /// In order, each once. The game may be further on.
  virtual void confirm(const ConfirmedTick& /*tick*/) {}
  /// As its tick is confirmed.
  virtual void refuse(const EncodedCommand& /*command*/, const Error& /*why*/) {}
  virtual void correct(const Correction& /*correction*/) {}
};

class Rollback {
 public:
  /// The game's present state counts as confirmed. Both must outlive it, and only it may step the
  /// game.
  Rollback(RunningGame& game, RollbackListener& listener);

  /// Brings the game to `goal`, from the first tick whose input is no longer what it was. Input is
  /// final for the ticks before `known`. A tick that leaves its stage or fails is played only once
  /// it is final, so the game may stop short.
  Result<> play_to(Tick goal, Tick known, FunctionRef<Input(Tick)> input_at);

  [[nodiscard]] const GameState& confirmed() const { return confirmed_; }
  [[nodiscard]] Tick present() const { return confirmed_.tick + ahead_.size(); }
  /// The World of the tick before the present one.
  [[nodiscard]] const Snapshot& previous() const;
  /// The input of the confirmed tick that has failed, if one has.
  [[nodiscard]] const std::optional<Input>& fatal_input() const { return fatal_input_; }
  /// Puts the game in that state for the length of the call.
  Result<> visit(const GameState& state, FunctionRef<Result<>(const RunningGame&)> look);

  struct Counts {
    std::uint64_t rollbacks = 0;
    std::uint64_t ticks_again = 0;
    Tick deepest = 0;
  };
  [[nodiscard]] const Counts& counts() const { return counts_; }

 private:
  struct Played {
    Input asked;
    Input admitted;
    std::vector<std::pair<EncodedCommand, Error>> refused;
    GameState after;
    std::vector<GivenCue> cues;
    std::vector<Entity> teleported;
  };

  [[nodiscard]] const GameState& latest() const {
    return ahead_.empty() ? confirmed_ : ahead_.back().after;
  }
  Result<> play_again(std::size_t kept, Tick goal, Tick known, FunctionRef<Input(Tick)> input_at);
  Result<> play_on(Tick goal, Tick known, FunctionRef<Input(Tick)> input_at);
  /// Gives whether it was played.
  Result<bool> play(Input asked, bool is_final);
  void confirm_before(Tick known);

  RunningGame* game_;
  RollbackListener* listener_;
  orrery::detail::CueGate cues_;
  GameState confirmed_;
  Snapshot before_confirmed_;
  std::deque<Played> ahead_;
  bool waits_for_certainty_ = false;  ///< before the present tick is played
  std::vector<Entity> teleported_;    ///< in the rollback that is under way
  std::optional<Input> fatal_input_;
  World scratch_;
  Counts counts_;
};

}  // namespace orrery::net
