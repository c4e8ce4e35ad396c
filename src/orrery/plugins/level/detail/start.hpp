// Where the hero starts.
#pragma once

#include <optional>

#include <orrery/plugins/level/level.hpp>

namespace orrery::detail {

/// The centre of a box of that size: on the marker if there is one with room near it, and otherwise
/// on the safe floor that is nearest the level's bottom left corner.
std::optional<Vec2> find_start(const PlatformLevel& level, std::optional<Vec2> marked_feet,
                               Vec2 size);

}  // namespace orrery::detail
