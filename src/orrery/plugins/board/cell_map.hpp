// Where the cells are, and which entity each is. The plugin that lays them is in board.hpp.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include <orrery/contracts/space.hpp>
#include <orrery/core/list.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/ecs/entity.hpp>
#include <orrery/plugins/board/cell.hpp>
#include <orrery/plugins/board/grid.hpp>

namespace orrery {

/// A resource that the Board keeps: read it, and do not write it. A cell that has been despawned
/// keeps its place here, as a dead handle.
struct CellMap {
  Space space;  ///< as it was when the cells were laid
  Grid grid;
  List<Entity> cells;  ///< row by row
  std::map<std::string, CellKind> kinds;

  [[nodiscard]] const CellKind* kind_called(Name name) const;
  /// Null outside the grid.
  [[nodiscard]] Entity cell(Int2 index) const;
  /// A cell holds its low edges and not its high ones. The point may lie beyond a wrapping edge.
  [[nodiscard]] std::optional<Int2> index_at(Vec2 point) const;
  [[nodiscard]] Entity cell_at(Vec2 point) const;

  /// Those whose centres the rectangle holds, row by row. It does not wrap.
  [[nodiscard]] std::vector<Entity> inside(const Rect& area) const;
  /// Those whose centres are within `radius` metres, for squares across seams too. Nearest first;
  /// ties go to the lower row, and then the lower column.
  [[nodiscard]] std::vector<Entity> around(Vec2 point, float radius) const;
  /// The same around a cell, without it. No rounding favours one side or breaks a tie.
  [[nodiscard]] std::vector<Entity> neighbours(Int2 index, float radius) const;
};

extern template const Type& type_of<CellMap>();

}  // namespace orrery
