// From the command line to a started game and the settings of its play.
#pragma once

#include <orrery/app/flags.hpp>
#include <orrery/app/play.hpp>
#include <orrery/timeline/replay.hpp>

namespace orrery {

struct Launch {
  RunningGame game;
  PlaySettings play;
  Replay recording;                       ///< how it began; the input is filled in at the end
  std::optional<std::uint64_t> expected;  ///< the fingerprint at the end of a replay
};

/// Reads the replay or the script, and starts the game.
Result<Launch> launch(Game game, const Flags& flags, const std::filesystem::path& asset_folder);

}  // namespace orrery
