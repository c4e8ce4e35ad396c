// Draws felled trees and limbs in the pixel layer.
#pragma once

#include <orrery/game/painting.hpp>

namespace orrery {

/// After `pixel_layer_painter`. A hit's `mark` is the entity's id.
Painter timber_painter();

}  // namespace orrery
