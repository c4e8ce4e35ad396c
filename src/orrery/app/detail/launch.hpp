// From the command line to a started game and the settings of its play.
#pragma once

#include <orrery/app/detail/flags.hpp>
#include <orrery/app/play.hpp>

namespace orrery {

struct Launch {
  RunningGame game;
  PlaySettings play;
  bool from_save = false;    ///< it did not begin with the spawn section
  std::optional<View> view;  ///< a save's
  std::optional<Tick> seek;  ///< where a window goes first
};

/// Reads the save, the replay or the script, and starts the game. Of `start`, only the assets are
/// used.
Result<Launch> launch(Game game, const Flags& flags, StartSettings start);
/// The part of that which follows once the game has started: the settings of its play.
Result<> settle(Launch& launched, const Flags& flags);

}  // namespace orrery
