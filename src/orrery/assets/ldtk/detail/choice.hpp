// Finds the levels that a LevelChoice names.
#pragma once

#include <orrery/assets/ldtk/map.hpp>
#include <orrery/assets/ldtk/project.hpp>

namespace orrery::ldtk {

/// In the project's order, and at least one.
Result<std::vector<const Level*>> chosen_levels(const LdtkProject& project,
                                                const LevelChoice& choice);

}  // namespace orrery::ldtk
