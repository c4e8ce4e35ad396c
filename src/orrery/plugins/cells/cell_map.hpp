// Where the cells are, and which entity each is. The plugin that lays them is in cell_grid.hpp.
#pragma once

#include <optional>
#include <vector>

#include <orrery/contracts/space.hpp>
#include <orrery/core/list.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

/// The component of a cell, beside the Position of its centre.
struct GridCell {
  Int2 index;  ///< its column and row, from the lowest corner
};

/// A resource that CellGrid keeps: read it, and do not write it. A cell that has been despawned
/// keeps its place here, as a dead handle.
struct CellMap {
  Space space;         ///< as it was when the cells were laid
  Vec2 origin;         ///< the lowest corner of the first cell
  float side = 1;      ///< metres
  Int2 count;          ///< of columns and rows
  List<Entity> cells;  ///< row by row

  /// Null outside the grid.
  [[nodiscard]] Entity cell(Int2 index) const;
  /// A cell holds its low edges and not its high ones. The point may lie beyond a wrapping edge.
  [[nodiscard]] std::optional<Int2> index_at(Vec2 point) const;
  [[nodiscard]] Entity cell_at(Vec2 point) const;
  [[nodiscard]] Vec2 center_of(Int2 index) const;

  /// Those whose centres the rectangle holds, row by row. It does not wrap.
  [[nodiscard]] std::vector<Entity> inside(const Rect& area) const;
  /// Those whose centres are within `radius` metres, also across seams. Nearest first; ties go to
  /// the lower row, and then the lower column.
  [[nodiscard]] std::vector<Entity> around(Vec2 point, float radius) const;
  /// The same around a cell, without it. No rounding favours one side or breaks a tie.
  [[nodiscard]] std::vector<Entity> neighbours(Int2 index, float radius) const;
};

}  // namespace orrery
