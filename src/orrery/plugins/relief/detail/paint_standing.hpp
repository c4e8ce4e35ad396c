// What stands on a relief's cells: walls and trees.
#pragma once

#include <orrery/plugins/relief/detail/paint_board_land.hpp>

namespace orrery::detail {

void add_standing_meshes(Atlas& atlas);
void paint_walls(Frame& frame, const Grid& grid, const BoardLand& land);
/// `reach` is in cells.
void paint_trees(Frame& frame, const Grid& grid, const BoardLand& land, float reach);

}  // namespace orrery::detail
