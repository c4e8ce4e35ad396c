// The past of one play: its timeline, the replay that it follows, and the one that it writes.
#pragma once

#include <orrery/saves/recorder.hpp>
#include <orrery/saves/replay_player.hpp>
#include <orrery/saves/save.hpp>
#include <orrery/timeline/timeline.hpp>

namespace orrery {

/// It tells the player, on standard error, when a replay departs or a recording fails.
class History {
 public:
  /// `input` is played first, unless there is a replay. The game and the listener must outlive it.
  History(RunningGame& game, CueListener& listener, std::size_t budget_bytes,
          std::optional<ReplayPlayer> replay, InputLog input);
  History(const History&) = delete;
  History& operator=(const History&) = delete;

  /// Whether the next tick's input is given already.
  [[nodiscard]] bool is_replaying() const { return game_->tick() < given_until_; }
  /// From now on, input is the caller's. Where it is not the given one, it begins a branch.
  void take_over() { given_until_ = 0; }
  /// From now on, the input that this branch has is played again, as far as it goes.
  void redo() { given_until_ = timeline_->last(); }
  /// Plays the next tick with a command added to its input, or at the last tick to `held`. In the
  /// past this begins a branch, which keeps the later input.
  Result<> amend(const EncodedCommand& command, const Input& held);
  /// `input` counts only where none is given.
  Result<> advance(const Input& input);
  /// Has the function called before each tick that `advance` plays.
  void before_each(std::function<void(const Input&)> function) {
    before_each_ = std::move(function);
  }
  Result<> seek(Tick tick) { return timeline_->seek(tick); }
  Result<> return_to(std::size_t branch) { return timeline_->return_to(branch); }
  /// A save of this very play is a seek, and keeps the history. Any other begins a new one.
  /// If `accept` fails on the loaded game, the load is undone.
  Result<Loaded> load(const std::filesystem::path& path, FunctionRef<Result<>()> accept);

  /// A load that begins a new history, or play from before the replay's first tick, moves the
  /// replay so far to NAME.1.EXTENSION, or the next number that is free, and begins a new one.
  Result<> record(const std::filesystem::path& path, bool from_save);
  /// Fails if the recording has failed at any time.
  Result<> finish_recording();
  /// For when a tick has failed, so that the replay ends with it.
  void abandon_recording();

  /// Fails if play has departed from the replay.
  [[nodiscard]] Result<> verdict() const { return replay_ ? replay_->verdict() : verdict_; }
  [[nodiscard]] const Timeline& timeline() const { return *timeline_; }
  /// Not for `advance`, which would pass the recording by.
  [[nodiscard]] Timeline& timeline() { return *timeline_; }

 private:
  void begin_timeline(InputLog input);
  void compare_with_replay();
  [[nodiscard]] Result<bool> seek_if_of_this_play(const SaveInfo& save);
  Result<> catch_up_recording(Tick tick);
  Result<> finish_recording_of(const RunningGame& game);
  Result<> begin_next_recording();
  /// Play goes on without the recording, if it fails.
  void note_recording(const Result<>& outcome);

  RunningGame* game_;
  CueListener* listener_;
  std::size_t budget_;
  std::optional<Timeline> timeline_;
  Tick given_until_ = 0;
  std::function<void(const Input&)> before_each_;

  std::optional<ReplayPlayer> replay_;
  std::size_t changes_told_ = 0;
  bool departure_told_ = false;
  Result<> verdict_;  ///< of a replay that a load has left

  std::filesystem::path record_path_;
  std::optional<Recorder> recorder_;
  std::size_t recorded_branch_ = 0;
  Tick recorded_from_ = 0;
  Result<> recording_;
};

}  // namespace orrery
