#include <orrery/plugins/board/holders.hpp>

namespace orrery {

std::vector<Int2> cells_held(const Grid& grid, const Stance& stance, const Mobility& unit) {
  std::vector<Int2> held;
  if (!stance.placed || stance.deck || unit.flies()) return held;
  const Int2 own = grid.cell_at(stance.place);
  const float radius = lesser(unit.radius(), grid.side * Mobility::most_cells_wide);
  grid.each_near(Rect::around(stance.place, Vec2{radius, radius} * 2), [&](Int2 cell) {
    if (cell == own || length(grid.center_of(cell) - stance.place) < radius) held.push_back(cell);
  });
  return held;
}

std::vector<Entity> Holders::of(Int2 cell) const {
  auto& held = memory_->held;
  if (memory_->revision != units_.revision()) {
    held.clear();
    units_.each([&](Entity entity, const Stance& stance, const Mobility& unit) {
      for (const Int2 one : cells_held(grid_, stance, unit))
        held.emplace_back(grid_.number_of(one), entity);
    });
    std::ranges::sort(held);
    memory_->revision = units_.revision();
  }
  std::vector<Entity> found;
  if (!grid_.holds(cell)) return found;
  for (const auto& one :
       std::ranges::equal_range(held, grid_.number_of(cell), {}, &std::pair<int, Entity>::first))
    found.push_back(one.second);
  return found;
}

}  // namespace orrery
