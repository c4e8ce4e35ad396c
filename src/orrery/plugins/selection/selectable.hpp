// What makes an entity a unit that can be pointed at and selected. For the rest, see paint.hpp.
#pragma once

#include <orrery/core/vector.hpp>

namespace orrery {

/// On the screen, the unit is all that lies within `radius` of the line from its Position to its
/// top.
struct Selectable {
  float radius = 0.5F;  ///< metres; also that of its ring
  /// From the Position. {0, 0, 2} for a figure that stands under a tilted camera, and {0, 1, 0} for
  /// one that a flat camera shows from its feet up.
  Vec3 top;
};

}  // namespace orrery
