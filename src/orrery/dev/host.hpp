// The program `orrery-host`: it holds the engine and the window, and swaps a game's code.
#pragma once

#include <span>

namespace orrery::dev {

/// After the program's name come the folder of protocol.hpp and then the game's flags. It gives the
/// exit status.
int run_host(std::span<const char* const> arguments);

}  // namespace orrery::dev
