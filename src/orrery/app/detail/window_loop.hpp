// Play in a window, in real time.
#pragma once

#include <orrery/app/detail/sdl/window.hpp>
#include <orrery/app/play.hpp>

namespace orrery {

/// Until play has finished, or `goes_on` says no after a frame. `blame` gets the outcome of each
/// frame's ticks.
Result<> run_in_window(Play& play, Window& window, FunctionRef<Result<>(Result<>)> blame,
                       FunctionRef<bool()> goes_on);

}  // namespace orrery
