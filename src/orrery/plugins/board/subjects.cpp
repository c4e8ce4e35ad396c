#include <orrery/plugins/board/subjects.hpp>

#include <orrery/contracts/placement.hpp>
#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/board/holders.hpp>

namespace orrery::language {

Subject cell_under_self() {
  return found_by("the cell under self",
                  [](const Position& position, Resource<const CellMap> map) {
                    return map->cell_at(position.xy());
                  })
      .needing<Board>();
}

Subject nearby_cells(float radius) {
  return found_by(
             fmt::format("the cells within {} m", radius),
             [radius](const Position& position, const GridCell* cell, Resource<const CellMap> map) {
               return cell != nullptr ? map->neighbours(cell->index, radius)
                                      : map->around(position.xy(), radius);
             })
      .needing<Board>();
}

Subject cells_in(const Rect& area) {
  return found_by(fmt::format("the cells from ({}, {}) to ({}, {})", area.min.x, area.min.y,
                              area.max.x, area.max.y),
                  [area](Resource<const CellMap> map) { return map->inside(area); })
      .needing<Board>();
}

Subject all_cells() {
  return found_by("all cells",
                  [](Resource<const CellMap> map) {
                    return std::vector<Entity>(map->cells.begin(), map->cells.end());
                  })
      .needing<Board>();
}

Subject cells_held_by_self() {
  return found_by("the cells that self holds",
                  [](const Stance& stance, const Mobility& unit, Resource<const CellMap> map) {
                    std::vector<Entity> cells;
                    for (const Int2 index : cells_held(map->grid, stance, unit))
                      cells.push_back(map->cell(index));
                    return cells;
                  })
      .needing<Board>();
}

Subject holders_of_cell() {
  return found_by("the holders of the cell",
                  [](const Position& position, Resource<const CellMap> map, Holders holders) {
                    return holders.of(map->grid.cell_at(position.xy()));
                  })
      .needing<Board>();
}

}  // namespace orrery::language
