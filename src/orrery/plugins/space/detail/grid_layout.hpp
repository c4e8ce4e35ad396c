// Choosing a grid's cells from a sample of the boxes. A poor choice costs time, never a box.
#pragma once

#include <optional>

#include <orrery/plugins/space/detail/box_index.hpp>

namespace orrery::detail {

/// An extent is indexed as larger by this share of its distance from the origin, which covers all
/// rounding in cells and tests.
inline constexpr float index_rounding = 0x1p-20F;

inline Vec2 rounding_of(const Extent& extent, Vec2 wrapping_size) {
  const Vec2 distance{magnitude(extent.center.x), magnitude(extent.center.y)};
  return (distance + extent.half + wrapping_size) * index_rounding;
}

struct GridLayout {
  BoxGrid grid;
  Vec2 cell;        ///< metres
  Vec2 least_cell;  ///< that holds the boxes it is meant for
};

/// For the smallest boxes among these. `wrapping_size` is 0 on an axis that does not wrap.
GridLayout lay_out_grid(std::span<const Extent> extents, Vec2 wrapping_size);

/// Smaller cells, for boxes that turned out to be bunched up. Empty if they cannot shrink.
std::optional<GridLayout> refine_grid(const GridLayout& layout, float crowding, std::size_t count,
                                      Vec2 wrapping_size);

/// One cell that takes every box in range.
BoxGrid single_cell_grid();

}  // namespace orrery::detail
