// Trying out input on a throwaway copy of a game, to show where a move would lead.
#pragma once

#include <optional>

#include <orrery/game/running_game.hpp>

namespace orrery {

/// It keeps its copy from one try to the next, so a try costs little more than its ticks. The game
/// itself is never touched, and no cue is heard.
class Preview {
 public:
  /// The game must outlive it.
  explicit Preview(const RunningGame& game) : game_(&game) {}

  /// From the game's present tick, as `RunningGame::run` would. `see` gets the World after each
  /// tick, and must not keep it. The try ends early if the copy leaves the stage.
  Result<> try_out(Input input, Tick ticks, FunctionRef<void(const World&)> see);

 private:
  const RunningGame* game_;
  std::optional<RunningGame> copy_;
  std::uint64_t loads_ = 0;  ///< the game's, when the copy was made
};

}  // namespace orrery
