// The inner loops of building the index, in vector instructions.
#pragma once

#include <orrery/plugins/space/detail/box_index.hpp>

namespace orrery::detail {

/// The cell of a box that the grid does not take.
inline constexpr std::uint32_t no_cell = 0xffffffff;

/// Writes each extent's cell, as row << 16 | column.
void find_cells(const BoxGrid& grid, Vec2 wrapping_size, std::span<const Extent> extents,
                std::uint32_t* cells);

/// Fills the slots from `begin` to `end`, whose `items` say which extent and cell each one gets.
void fill_slots(SortedBoxes& sorted, std::uint32_t begin, std::uint32_t end, const Extent* extents,
                const std::uint32_t* cells, Vec2 wrapping_size);

}  // namespace orrery::detail
