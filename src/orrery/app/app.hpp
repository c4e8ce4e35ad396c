// From a Game to a program, with a window and the standard command line.
#pragma once

#include <orrery/game/game.hpp>

namespace orrery {

/// Gives the exit status: 0, 1 for a fault or a failed check, or 2 for bad input.
int run_game(Game game, int argument_count, const char* const* arguments);

/// What ORRERY_GAME defines.
Game define_game();

}  // namespace orrery

// The CMake function orrery_game renames it, so that a test can link the game.
#ifndef ORRERY_MAIN
#define ORRERY_MAIN main
#endif

/// `ORRERY_GAME { return Game{{.title = "Meadow"}, meadow()}; }`, once, outside any namespace.
#define ORRERY_GAME                                                            \
  int ORRERY_MAIN(int argument_count, char** arguments) {                      \
    return orrery::run_game(orrery::define_game(), argument_count, arguments); \
  }                                                                            \
  orrery::Game orrery::define_game()
