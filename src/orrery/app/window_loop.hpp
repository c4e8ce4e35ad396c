// Play in a window, in real time.
#pragma once

#include <orrery/app/play.hpp>
#include <orrery/app/sdl/window.hpp>

namespace orrery {

/// Until play has finished. `blame` gets the outcome of each frame's ticks.
Result<> run_in_window(Play& play, const RunningGame& game, Window& window,
                       FunctionRef<Result<>(Result<>)> blame);

}  // namespace orrery
