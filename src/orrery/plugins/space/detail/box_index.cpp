// Building the index. Its searches are in search_simd.cpp.
#include <orrery/plugins/space/detail/box_index.hpp>

#include <limits>
#include <numeric>

#include <orrery/plugins/space/detail/grid_layout.hpp>
#include <orrery/plugins/space/detail/index_kernels.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail {
namespace {

constexpr float no_period = std::numeric_limits<float>::infinity();
constexpr std::size_t most_grids = 24;
constexpr std::size_t few_enough_to_scan = 32;
constexpr std::size_t boxes_in_piece = 4096;

Vec2 wrapping_size_of(Vec2 period) {
  return {period.x < no_period ? period.x : 0, period.y < no_period ? period.y : 0};
}

std::uint32_t cell_count(const BoxGrid& grid) {
  return static_cast<std::uint32_t>(grid.cells.x) * grid.cells.y;
}

std::uint32_t cell_number(std::uint32_t cell, std::uint32_t columns) {
  return (cell >> 16) * columns + (cell & 0xffff);
}

}  // namespace

void BoxIndex::build(std::span<const Extent> extents, const Space& space) {
  for (int axis = 0; axis < 2; ++axis) {
    sorted_.period[axis] = space.wraps(axis) ? space.size[axis] : no_period;
  }
  const std::size_t room = extents.size() + SortedBoxes::padding;
  for (auto* list : {&sorted_.x, &sorted_.y, &sorted_.half_x, &sorted_.half_y}) {
    grow_to(*list, room);
  }
  for (auto* list : {&sorted_.items, &sorted_.cells, &cell_of_, &rank_in_cell_}) {
    grow_to(*list, room);
  }
  make_room(sorted_.cell_starts, room + 2 * most_grids);
  make_room(sorted_.grids, most_grids);
  for (Waiting* list : {&waiting_, &too_large_}) {
    make_room(list->extents, extents.size() / 8);
    make_room(list->items, extents.size() / 8);
  }
  sorted_.grids.clear();
  spacing_ = 1;

  for (std::span<const std::uint32_t> items; !extents.empty();) {
    add_grid(extents, items);
    std::swap(waiting_, too_large_);
    extents = waiting_.extents;
    items = waiting_.items;
  }
}

/// Without `items`, the extents are the whole input.
void BoxIndex::add_grid(std::span<const Extent> extents, std::span<const std::uint32_t> items) {
  const Vec2 wrapping_size = wrapping_size_of(sorted_.period);
  const bool last = extents.size() <= few_enough_to_scan || sorted_.grids.size() + 1 == most_grids;
  GridLayout layout = last ? GridLayout{single_cell_grid()} : lay_out_grid(extents, wrapping_size);
  if (!sorted_.grids.empty()) {
    layout.grid.first_cell = sorted_.grids.back().first_cell + cell_count(sorted_.grids.back()) + 1;
  }
  for (int attempt = 0;; ++attempt) {
    const float crowding = count_cells(layout.grid, extents);
    if (last || crowding < 4 || attempt == 5) break;
    const auto finer = refine_grid(layout, crowding, extents.size(), wrapping_size);
    if (!finer) break;
    layout = *finer;
  }
  if (sorted_.grids.empty() && layout.cell.x > 0) spacing_ = greater(layout.cell.x, layout.cell.y);
  place(layout.grid, extents, items);
  sorted_.grids.push_back(layout.grid);
}

float BoxIndex::count_cells(const BoxGrid& grid, std::span<const Extent> extents) {
  const Vec2 wrapping_size = wrapping_size_of(sorted_.period);
  in_pieces(extents.size(), boxes_in_piece, extents.size() >= boxes_worth_threads,
            [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
              find_cells(grid, wrapping_size, extents.subspan(begin, end - begin),
                         &cell_of_[begin]);
            });

  // Each count goes one place late, so that summing them up gives the starts.
  grow_to(sorted_.cell_starts, grid.first_cell + cell_count(grid) + 1);
  std::uint32_t* counts = sorted_.cell_starts.data() + grid.first_cell + 1;
  std::fill_n(counts, cell_count(grid), 0);
  const std::uint32_t columns = grid.cells.x;
  const std::uint32_t* cell_of = cell_of_.data();
  std::uint32_t* ranks = rank_in_cell_.data();
  std::uint64_t sum = 0;
  too_large_.items.clear();
  for (std::uint32_t i = 0; i < extents.size(); ++i) {
    if (cell_of[i] == no_cell) [[unlikely]] {
      if (extents[i].in_range()) too_large_.items.push_back(i);
      continue;
    }
    const std::uint32_t rank = counts[cell_number(cell_of[i], columns)]++;
    ranks[i] = rank;
    sum += rank;
  }
  return static_cast<float>(sum) / static_cast<float>(extents.size());
}

void BoxIndex::place(BoxGrid& grid, std::span<const Extent> extents,
                     std::span<const std::uint32_t> items) {
  std::uint32_t* starts = sorted_.cell_starts.data() + grid.first_cell;
  const std::uint32_t first = starts[0] = slots();
  std::partial_sum(starts, starts + cell_count(grid) + 1, starts);
  grid.end_slot = starts[cell_count(grid)];

  const std::uint32_t columns = grid.cells.x;
  const std::uint32_t* cell_of = cell_of_.data();
  const std::uint32_t* ranks = rank_in_cell_.data();
  std::uint32_t* placed = sorted_.items.data();
  for (std::uint32_t i = 0; i < extents.size(); ++i) {
    if (cell_of[i] != no_cell) placed[starts[cell_number(cell_of[i], columns)] + ranks[i]] = i;
  }

  const Vec2 wrapping_size = wrapping_size_of(sorted_.period);
  in_pieces(grid.end_slot - first, boxes_in_piece, extents.size() >= boxes_worth_threads,
            [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
              fill_slots(sorted_, first + begin, first + end, extents.data(), cell_of,
                         wrapping_size);
            });
  if (!items.empty()) {
    for (std::uint32_t slot = first; slot < grid.end_slot; ++slot) {
      placed[slot] = items[placed[slot]];
    }
  }

  too_large_.extents.clear();
  for (std::uint32_t& item : too_large_.items) {
    too_large_.extents.push_back(extents[item]);
    if (!items.empty()) item = items[item];
  }
}

}  // namespace orrery::detail
