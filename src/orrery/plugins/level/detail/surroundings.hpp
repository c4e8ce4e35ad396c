// What to show around and between the rooms of a map.
#pragma once

#include <orrery/assets/tiled/map.hpp>

namespace orrery::detail {

/// The commonest colour along the rooms' edges: rock around a cave, and sky around a meadow.
Result<Color> color_around_rooms(const TiledMap& map, Color background);

}  // namespace orrery::detail
