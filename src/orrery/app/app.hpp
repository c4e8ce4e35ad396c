// From a Game to a program, with a window and the standard command line.
#pragma once

#include <filesystem>

#include <orrery/app/instrument.hpp>
#include <orrery/game/game.hpp>

namespace orrery {

/// Gives the exit status: 0, 1 for a fault or a failed check, or 2 for bad input.
int run_game(Game game, int argument_count, const char* const* arguments,
             InstrumentMaker make_instrument = nullptr);

/// The folder that holds this program.
std::filesystem::path program_folder();

/// What ORRERY_GAME defines.
Game define_game();

namespace detail {
// The `main` that orrery_game writes calls one of these. The second is in orrery::workbench.
int play_main(Game (*define)(), int argument_count, char** arguments);
int workbench_main(Game (*define)(), int argument_count, char** arguments);
}  // namespace detail

}  // namespace orrery

#ifdef ORRERY_NO_WORKBENCH
#define ORRERY_INSTRUMENT nullptr
#else
#define ORRERY_INSTRUMENT orrery::make_workbench
#endif

// What `orrery dev` builds is no program, but a module with one entry point.
#ifdef ORRERY_MODULE
#define ORRERY_ENTRY                                                        \
  extern "C" void orrery_define_game_1(std::optional<orrery::Game>& game) { \
    game.emplace(orrery::define_game());                                    \
  }
#elif defined(ORRERY_NO_MAIN)
// The CMake function orrery_game writes `main`, so that a test or a server can link the game.
#define ORRERY_ENTRY
#else
#define ORRERY_ENTRY                                                                              \
  int main(int argument_count, char** arguments) {                                                \
    return orrery::run_game(orrery::define_game(), argument_count, arguments, ORRERY_INSTRUMENT); \
  }
#endif

/// `ORRERY_GAME { return Game{{.title = "Meadow"}, meadow()}; }`, once, outside any namespace.
#define ORRERY_GAME ORRERY_ENTRY orrery::Game orrery::define_game()
