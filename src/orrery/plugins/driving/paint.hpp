// Draws what a driver needs to see: where each is heading, and the shadow under a jump.
#pragma once

#include <orrery/game/painting.hpp>
#include <orrery/plugins/driving/driving.hpp>

namespace orrery {

void paint_drivers(Painting& painting);

}  // namespace orrery
