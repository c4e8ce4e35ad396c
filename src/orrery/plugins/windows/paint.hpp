// Draws windows in the pixel layer, with their cracks, the rain on them, and their shards.
#pragma once

#include <orrery/game/painting.hpp>

namespace orrery {

/// A painter, after `pixel_layer_painter`.
void paint_windows(Painting& painting);

}  // namespace orrery
