// The stages that make a Land, in their order.
#pragma once

#include "land.hpp"
#include "sampling.hpp"

namespace orrery::maps {

/// The sea is what lies at or below 0 and reaches the edge. A lake is a flat with rising shores.
void find_still_waters(Land& land, const Recipe& recipe, const Samples& samples);
/// Finds the watercourses, and carves their beds so that none runs uphill.
void carve_rivers(Land& land, const Recipe& recipe);
void cover_ground(Land& land, const Recipe& recipe, const Samples& samples);
/// A place in water goes to the bank, with a line in `notes`.
Result<> settle_places(Land& land, const RecipeFile& file, std::vector<std::string>& notes);
Result<> build_roads(Land& land, const RecipeFile& file);
/// For a level without relief, where a dry gorge holds no bridge: a road takes the place of each.
void pave_dry_bridges(Land& land);

}  // namespace orrery::maps
