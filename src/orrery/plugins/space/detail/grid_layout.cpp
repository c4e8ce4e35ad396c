#include <orrery/plugins/space/detail/grid_layout.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <orrery/core/random.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t sample_size = 32;
constexpr float most_cells_along = 65535;
/// A cell is this much wider than its largest box, for rounding within one lap of the grid.
constexpr float cell_allowance = 1.03F;
constexpr float smallest_cell = 1e-6F;

/// With fewer than three cells, a cell's two neighbours would be the same one.
int cells_along(float wanted) {
  return wanted >= 3 ? static_cast<int>(lesser(wanted, most_cells_along)) : 1;
}

/// Sets one axis to at most `count` cells, each at least `cell` wide.
void set_axis(GridLayout& layout, int axis, float count, float cell, float wrapping_size) {
  const int cells = cells_along(wrapping_size > 0 ? lesser(count, wrapping_size / cell) : count);
  float lap = static_cast<float>(cells) * cell;
  if (wrapping_size > 0 && cells > 1) {
    lap = wrapping_size / greater(1, std::floor(wrapping_size / lap));
  }
  (axis == 0 ? layout.grid.cells.x : layout.grid.cells.y) = cells;
  layout.cell[axis] = lap / static_cast<float>(cells);
  layout.grid.laps_per_metre[axis] = cells > 1 ? 1 / lap : 0;
  layout.grid.most_half[axis] = layout.cell[axis] / (2 * cell_allowance);
}

/// The width that the values take up, without the outermost few.
float spread_of(std::span<float> values) {
  std::ranges::sort(values);
  const std::size_t trimmed = values.size() / 12;
  return 1.25F * (values[values.size() - 1 - trimmed] - values[trimmed]);
}

}  // namespace

BoxGrid single_cell_grid() { return {.most_half = {2 * Extent::farthest, 2 * Extent::farthest}}; }

GridLayout lay_out_grid(std::span<const Extent> extents, Vec2 wrapping_size) {
  std::array<Extent, sample_size> sample;
  std::array<float, sample_size> values;
  std::size_t sampled = 0;
  Random random;
  for (std::size_t i = 0; i < sample_size; ++i) {
    // One from each stretch of the list, out of step with any pattern in it.
    const std::size_t at = ((i << 16) + (random.bits() >> 48)) * extents.size() / sample_size >> 16;
    if (!extents[at].in_range()) continue;
    const Vec2 half = extents[at].half + rounding_of(extents[at], wrapping_size);
    sample[sampled] = {extents[at].center, half};
    values[sampled++] = greater(half.x, half.y);
  }
  if (sampled == 0) return {};

  std::nth_element(values.begin(), values.begin() + sampled / 8, values.begin() + sampled);
  const float largest = 3 * values[sampled / 8];
  GridLayout layout{.least_cell = {smallest_cell, smallest_cell}};
  std::size_t kept = 0;
  for (const Extent& extent : std::span(sample).first(sampled)) {
    if (greater(extent.half.x, extent.half.y) > largest) continue;
    // With room for boxes a little larger than any in the sample.
    layout.least_cell = greater(layout.least_cell, extent.half * 2.5F);
    sample[kept++] = extent;
  }

  Vec2 spread = wrapping_size;
  for (int axis = 0; axis < 2; ++axis) {
    if (spread[axis] > 0) continue;
    for (std::size_t i = 0; i < kept; ++i) values[i] = sample[i].center[axis];
    spread[axis] = spread_of(std::span(values).first(kept)) + layout.least_cell[axis];
  }

  // About one box to a cell. Cells are wider than tall, since a row is scanned a vector at a time.
  const float count = static_cast<float>(extents.size() * kept) / static_cast<float>(sampled) + 1;
  const auto divide = [&](int axis, float wanted) {
    const auto cells =
        static_cast<float>(cells_along(lesser(wanted, spread[axis] / layout.least_cell[axis])));
    const float cell = cells > 1 ? spread[axis] / cells * 0.9999F : layout.least_cell[axis];
    set_axis(layout, axis, cells, cell, wrapping_size[axis]);
  };
  divide(1, lesser(count, square_root(1.5F * count * spread.y / spread.x)));
  divide(0, count / static_cast<float>(layout.grid.cells.y));
  return layout;
}

std::optional<GridLayout> refine_grid(const GridLayout& layout, float crowding, std::size_t count,
                                      Vec2 wrapping_size) {
  const float side = square_root(layout.cell.x * layout.cell.y / (2 * crowding));
  const Vec2 cell = greater(layout.least_cell, {side, side});
  if (2 * cell.x * cell.y > layout.cell.x * layout.cell.y) return std::nullopt;
  GridLayout finer = layout;
  for (int axis = 0; axis < 2; ++axis) {
    set_axis(finer, axis, square_root(static_cast<float>(count)), cell[axis], wrapping_size[axis]);
  }
  return finer;
}

}  // namespace orrery::detail
