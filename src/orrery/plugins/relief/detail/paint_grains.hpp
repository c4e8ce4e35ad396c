// The engine's own pictures of ground.
#pragma once

#include <orrery/plugins/relief/paint.hpp>

namespace orrery::detail {

/// It repeats with no seam.
Image grain_image(Grain grain, Color color);

}  // namespace orrery::detail
