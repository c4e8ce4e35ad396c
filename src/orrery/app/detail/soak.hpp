// --soak: long play under random input, with history and pictures, which shows what keeps growing.
#pragma once

#include <cstdio>

#include <orrery/game/running_game.hpp>

namespace orrery::detail {

/// Prints a line for each tenth. It fails if a tick does, or if history gives another state for a
/// tick than play did. The game is left at the end.
Result<> soak(RunningGame& game, Tick ticks, std::FILE* out);

}  // namespace orrery::detail
