// Keeps a camera out of the ground.
#pragma once

#include <orrery/frame/relief.hpp>

namespace orrery::detail {

/// In perspective it is raised. An orthographic one, which stands far off, looks down more steeply.
void keep_above(const Relief& relief, Camera& camera);

}  // namespace orrery::detail
