// A throwaway copy of a game, to show where a move would lead, and what has been.
#pragma once

#include <optional>

#include <orrery/game/running_game.hpp>

namespace orrery {

class Timeline;

/// It keeps its copy from one try to the next, so a try costs little more than its ticks. The game
/// itself is never touched, and no cue is heard.
class Preview {
 public:
  /// The game and its timeline must outlive it.
  explicit Preview(const RunningGame& game, Timeline* timeline = nullptr)
      : game_(&game), timeline_(timeline) {}

  /// From the game's present tick, as `RunningGame::run` would. `see` gets the World after each
  /// tick, and must not keep it. The try ends early if the copy leaves the stage.
  Result<> try_out(Input input, Tick ticks, FunctionRef<void(const World&)> see);

  /// Shows the World at each tick from `first` to `last`, as far as the timeline has them and they
  /// are in the present stage. That is on the branch in play, unless another is given.
  Result<> recall(Tick first, Tick last, FunctionRef<void(const World&)> see,
                  std::optional<std::size_t> branch = std::nullopt);
  /// What `recall` has shown holds for as long as this stays the same.
  [[nodiscard]] std::uint64_t edition() const;
  /// Null if it has none.
  [[nodiscard]] const Timeline* timeline() const { return timeline_; }

 private:
  Result<> copy_at(const GameState& state);
  const RunningGame* game_;
  Timeline* timeline_;
  std::optional<RunningGame> copy_;
  std::uint64_t loads_ = 0;  ///< the game's, when the copy was made
};

}  // namespace orrery
