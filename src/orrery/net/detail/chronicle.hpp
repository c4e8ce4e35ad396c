// The confirmed part of a match: all its input and fingerprints, its latest states, and its replay.
#pragma once

#include <orrery/net/rollback.hpp>
#include <orrery/saves/recorder.hpp>

namespace orrery::net::detail {

class Chronicle {
 public:
  /// A desync that is found later than this is reported without the Worlds.
  static constexpr std::size_t most_states = 1024;

  /// From the game's present state. Both must outlive it.
  Chronicle(const RunningGame& game, Rollback& rollback);

  Result<> record(const std::filesystem::path& path);
  void add(const ConfirmedTick& tick);
  /// Between calls of `Rollback::play_to`.
  void add_keyframe_if_due();
  /// Ends the replay: with the input that has failed, if one has.
  void finish();
  /// Fails if the replay could not be written. Play goes on without it.
  [[nodiscard]] const Result<>& recording() const { return recording_; }
  /// Another replay, of all so far.
  Result<> write_replay(const std::filesystem::path& path) const;

  [[nodiscard]] Tick first() const { return first_.tick; }
  /// Of a tick after the first.
  [[nodiscard]] std::uint64_t fingerprint_at(Tick tick) const {
    return fingerprints_[tick - first() - 1];
  }
  /// Empty if that state is no longer kept.
  [[nodiscard]] std::string save_at(Tick tick) const;
  void forget_states_up_to(Tick tick);

 private:
  void note(const Result<>& outcome);

  const RunningGame* game_;
  Rollback* rollback_;
  GameState first_;
  InputLog log_;
  std::vector<std::uint64_t> fingerprints_;
  std::deque<GameState> states_;
  std::optional<Recorder> recorder_;
  Result<> recording_;
};

}  // namespace orrery::net::detail
