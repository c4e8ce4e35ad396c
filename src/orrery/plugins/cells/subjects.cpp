#include <orrery/plugins/cells/subjects.hpp>

#include <orrery/contracts/placement.hpp>
#include <orrery/plugins/cells/cell_grid.hpp>

namespace orrery::language {

Subject cell_under_self() {
  return found_by("the cell under self",
                  [](const Position& position, Resource<const CellMap> map) {
                    return map->cell_at(position.xy());
                  })
      .needing<CellGrid>();
}

Subject nearby_cells(float radius) {
  return found_by(
             fmt::format("the cells within {} m", radius),
             [radius](const Position& position, const GridCell* cell, Resource<const CellMap> map) {
               return cell != nullptr ? map->neighbours(cell->index, radius)
                                      : map->around(position.xy(), radius);
             })
      .needing<CellGrid>();
}

Subject cells_in(const Rect& area) {
  return found_by(fmt::format("the cells from ({}, {}) to ({}, {})", area.min.x, area.min.y,
                              area.max.x, area.max.y),
                  [area](Resource<const CellMap> map) { return map->inside(area); })
      .needing<CellGrid>();
}

Subject all_cells() {
  return found_by("all cells",
                  [](Resource<const CellMap> map) {
                    return std::vector<Entity>(map->cells.begin(), map->cells.end());
                  })
      .needing<CellGrid>();
}

}  // namespace orrery::language
