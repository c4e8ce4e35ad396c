// Draws Drops in the pixel layer: streaks as they fly, and one body of water where they lie
// together.
#pragma once

#include <orrery/game/painting.hpp>

namespace orrery {

/// A painter, after `pixel_layer_painter`.
void paint_drops(Painting& painting);

}  // namespace orrery
