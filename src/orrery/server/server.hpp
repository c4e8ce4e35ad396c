// From a Game to a shard: a program that serves it over HTTP and keeps its log. It links no
// graphics. For what the game's systems see of it, see game/served.hpp.
#pragma once

#include <orrery/game/game.hpp>

namespace orrery {

/// The server's command line. Gives the exit status: 0, 1 for a fault or a failed verification, or
/// 2 for bad input.
int serve_game(Game game, int argument_count, const char* const* arguments);

namespace detail {
/// The `main` that orrery_game writes for a server calls this.
int serve_main(Game (*define)(), int argument_count, char** arguments);
}  // namespace detail

}  // namespace orrery
