// Plays a replay on this build of its game, and finds out whether it comes out as it was recorded.
//
//     ReplayPlayer player = ReplayPlayer::open("run.replay").value();
//     RunningGame game = player.start(define_game()).value();
//     while (game.tick() < player.replay().last()) player.step(game).value();
//     player.verdict().value();
#pragma once

#include <orrery/saves/difference.hpp>
#include <orrery/saves/replay.hpp>

namespace orrery {

/// Where play first came out differently.
struct Departure {
  /// The last tick that is known to agree, if any. It is the one before `tick`, unless the game's
  /// types have changed, so that only keyframes can be compared.
  std::optional<Tick> agreed;
  Tick tick = 0;
  /// At the first keyframe from then on, once play has been there. The recorded value is first.
  std::optional<Difference> difference;
  Tick difference_tick = 0;

  [[nodiscard]] std::string text() const;
};

class ReplayPlayer {
 public:
  static Result<ReplayPlayer> open(const std::filesystem::path& path);
  explicit ReplayPlayer(Replay replay, std::string file = "")
      : replay_(std::move(replay)), file_(std::move(file)) {}

  /// The game at the replay's first tick, or at its latest keyframe up to `from`. Of `start`, only
  /// the assets are used. It also brings the input up to date with the game's migrations.
  Result<RunningGame> start(Game game, StartSettings start = {}, std::optional<Tick> from = {});
  /// Steps with the recorded input, and compares.
  Result<> step(RunningGame& game);
  /// Compares the game's present tick, which came from the recorded input, with the record.
  void compare(const RunningGame& game);
  /// For Timeline::borrow_keyframes. It gives none unless this is the build that recorded them.
  Result<std::optional<GameState>> keyframe(const RunningGame& game, Tick after, Tick latest) const;

  [[nodiscard]] const Replay& replay() const { return replay_; }
  [[nodiscard]] const std::string& file() const { return file_; }
  /// What is not as it was at the recording, such as "the game's code" or "the file level.tmx".
  /// Files join the list as the game loads them.
  [[nodiscard]] const std::vector<std::string>& changes() const { return changes_; }
  [[nodiscard]] const std::optional<Departure>& departure() const { return departure_; }
  /// Fails if there is a departure, and says what has changed.
  [[nodiscard]] Result<> verdict() const;

 private:
  Result<RunningGame> start_in_file(Game game, StartSettings start, std::optional<Tick> from);
  Result<> migrate_input(const Game& game);
  void compare_content(const RunningGame& game);
  void compare_keyframe(const RunningGame& game);

  Replay replay_;
  std::string file_;
  std::vector<std::string> changes_;
  std::size_t files_compared_ = 0;
  bool migrated_ = false;
  std::optional<Tick> agreed_;
  /// The same values may then have another fingerprint, so only a keyframe shows a departure.
  bool types_changed_ = false;
  std::optional<Departure> departure_;
};

}  // namespace orrery
