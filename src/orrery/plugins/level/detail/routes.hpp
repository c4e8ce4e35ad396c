// Where a moving platform or a monster goes.
#pragma once

#include <orrery/plugins/level/level.hpp>

namespace orrery::detail {

/// Sets the item's speed and route from its object's properties, as far as they say.
Result<> read_route(const MapGeometry& geometry, const tiled::Object& object, LevelItem& item);

}  // namespace orrery::detail
