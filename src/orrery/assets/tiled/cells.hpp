// The cells of a tile layer. Columns grow to the right and rows grow downwards, as in Tiled.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>

#include <orrery/core/function_ref.hpp>
#include <orrery/core/vector.hpp>

namespace orrery::tiled {

/// A tile's number among all the tilesets of a map, with its flips. Zero is no tile.
struct Gid {
  static constexpr std::uint32_t flip_x_bit = 1U << 31;
  static constexpr std::uint32_t flip_y_bit = 1U << 30;
  static constexpr std::uint32_t diagonal_bit = 1U << 29;
  static constexpr std::uint32_t turn_120_bit = 1U << 28;
  static constexpr std::uint32_t largest_id = turn_120_bit - 1;

  std::uint32_t bits = 0;

  [[nodiscard]] constexpr std::uint32_t id() const { return bits & largest_id; }
  [[nodiscard]] constexpr std::uint32_t flags() const { return bits & ~largest_id; }
  [[nodiscard]] constexpr bool flip_x() const { return (bits & flip_x_bit) != 0; }
  [[nodiscard]] constexpr bool flip_y() const { return (bits & flip_y_bit) != 0; }
  /// Swaps x and y before the other flips. On a hexagonal map it turns 60 degrees clockwise.
  [[nodiscard]] constexpr bool diagonal() const { return (bits & diagonal_bit) != 0; }
  /// Clockwise, on a hexagonal map only.
  [[nodiscard]] constexpr bool turn_120() const { return (bits & turn_120_bit) != 0; }
  constexpr explicit operator bool() const { return id() != 0; }
  friend constexpr bool operator==(Gid, Gid) = default;
};

/// The cells from `min` up to but not including `max`.
struct CellRange {
  Int2 min;
  Int2 max;

  [[nodiscard]] constexpr Int2 size() const { return max - min; }
  [[nodiscard]] constexpr bool empty() const { return max.x <= min.x || max.y <= min.y; }
  /// The smallest range that holds both.
  [[nodiscard]] CellRange joined(const CellRange& other) const;
  friend constexpr bool operator==(const CellRange&, const CellRange&) = default;
};

/// A grid without edges. Only the blocks of 16 by 16 cells that hold a tile take memory.
class Cells {
 public:
  static constexpr int block_side = 16;

  [[nodiscard]] Gid at(Int2 cell) const;
  void set(Int2 cell, Gid gid);
  /// Visits each cell that holds a tile: rows from the top, and each from the left.
  void each(FunctionRef<void(Int2 cell, Gid gid)> visit) const;
  /// The whole blocks in which a tile has been set.
  [[nodiscard]] CellRange extent() const;
  [[nodiscard]] std::size_t block_count() const { return blocks_.size(); }

 private:
  using RowAndColumn = std::pair<int, int>;
  std::map<RowAndColumn, std::array<Gid, block_side * block_side>> blocks_;
};

}  // namespace orrery::tiled
