// What the names and properties in a map say about its parts. Each answer is empty if they are
// silent.
#pragma once

#include <optional>

#include <orrery/plugins/level/level.hpp>

namespace orrery::detail {

std::optional<LevelRole> stated_role(const tiled::Tile& tile);
std::optional<LevelRole> stated_role(const tiled::Object& object);
/// A layer's own, or else that of the nearest group above it.
std::optional<LevelRole> stated_role(const TiledMap& map, const tiled::Layer& layer);
/// By `solid`, `one_way` and the like alone.
std::optional<LevelRole> role_in_properties(const tiled::Properties& properties);

}  // namespace orrery::detail
