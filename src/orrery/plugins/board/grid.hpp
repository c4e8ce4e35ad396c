// The geometry of a board: where its squares or hexagons lie, and which are neighbours. It holds
// nothing about what is on them. Columns count to the right and rows upwards, from 0.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <orrery/core/function_ref.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// A hexagon has a corner at its top (pointy) or an edge (flat). The odd or the even rows, counted
/// from the top as in a level's text, are shoved to the right; or such columns are shoved down.
enum class Tiling : std::uint8_t { square, pointy_odd, pointy_even, flat_odd, flat_even };

/// The part of a straight line that lies in one cell.
struct CellSpan {
  Int2 cell;
  float enters = 0;  ///< fractions of the line
  float leaves = 0;
  Vec2 normal;  ///< of the edge by which it entered, outwards; zero for the first
};

/// The pattern goes on beyond the board, so most functions take any cell.
struct Grid {
  static constexpr int most_cells = 1 << 20;
  static constexpr int farthest = 1 << 24;  ///< cells; points beyond count as that far

  Tiling tiling = Tiling::square;
  Int2 count;      ///< of columns and rows
  float side = 1;  ///< metres between the centres of two cells that share an edge
  Vec2 origin;     ///< the lowest corner of its bounds

  [[nodiscard]] constexpr bool is_hex() const { return tiling != Tiling::square; }
  [[nodiscard]] constexpr bool is_flat() const { return tiling >= Tiling::flat_odd; }
  [[nodiscard]] constexpr int size() const { return count.x * count.y; }
  [[nodiscard]] constexpr bool holds(Int2 cell) const {
    return static_cast<unsigned>(cell.x) < static_cast<unsigned>(count.x) &&
           static_cast<unsigned>(cell.y) < static_cast<unsigned>(count.y);
  }
  /// Its place when all are listed row by row.
  [[nodiscard]] constexpr int number_of(Int2 cell) const { return cell.y * count.x + cell.x; }
  [[nodiscard]] constexpr Int2 numbered(int number) const {
    return {number % count.x, number / count.x};
  }
  /// The nearest column and row of the board.
  [[nodiscard]] Int2 clamped(Int2 cell) const;

  [[nodiscard]] Rect bounds() const;
  /// Of the box around one cell.
  [[nodiscard]] Vec2 cell_size() const;
  [[nodiscard]] Vec2 center_of(Int2 cell) const {
    return is_hex() ? hex_center(cell) : origin + (to_vec2(cell) + Vec2{0.5F, 0.5F}) * side;
  }
  /// A square holds its low edges and not its high ones.
  [[nodiscard, gnu::always_inline]] Int2 cell_at(Vec2 point) const {
    const Vec2 place = (point - origin) / side;
    return is_hex() ? hex_at(place) : Int2{whole_below(place.x), whole_below(place.y)};
  }
  /// From a cell's centre, for a side of 1 and anticlockwise: four or six.
  [[nodiscard]] std::span<const Vec2> corners() const;
  /// Outwards. Normal N is that of the edge from corner N to the next.
  [[nodiscard]] std::span<const Vec2> normals() const;

  /// Eight or six. The first `normals().size()` cross the edges, and the rest the corners.
  [[nodiscard]] constexpr int directions() const { return is_hex() ? 6 : 8; }
  [[nodiscard]] constexpr int opposite(int direction) const {
    return is_hex() ? (direction + 3) % 6 : direction ^ 2;
  }
  [[nodiscard]] Int2 neighbour(Int2 cell, int direction) const {
    return is_hex() ? hex_neighbour(cell, direction) : cell + square_steps[direction];
  }
  /// The length in sides of the shortest chain of steps, where a diagonal one counts the root of 2.
  [[nodiscard]] double steps_between(Int2 a, Int2 b) const;
  /// 1 if that cell's row is shoved to the right, or its column up, and otherwise 0.
  [[nodiscard]] constexpr int shove_of(Int2 cell) const {
    return is_hex() ? ((is_flat() ? cell.x : cell.y) + parity()) & 1 : 0;
  }

  /// The board's cells that may touch the rectangle, row by row.
  void each_near(const Rect& area, FunctionRef<void(Int2)> visit) const;
  /// The cells along a line in order, until `visit` returns false. Each shares an edge with the
  /// last. What lies more than a cell outside the bounds is left out.
  void walk(Vec2 from, Vec2 to, FunctionRef<bool(const CellSpan&)> visit) const;

  /// A point in coordinates that are whole at the centres. The lines where x, y or x + y is whole
  /// cut the plane into triangles between neighbours.
  [[nodiscard]] Vec2 to_lattice(Vec2 point) const;
  [[nodiscard]] Int2 from_lattice(Int2 node) const;

  static constexpr int whole_below(float x) {
    const float limited = clamp_number(x, -farthest, farthest);
    const int whole = static_cast<int>(limited);
    return static_cast<float>(whole) > limited ? whole - 1 : whole;
  }
  friend constexpr bool operator==(const Grid&, const Grid&) = default;

 private:
  static constexpr std::array<Int2, 8> square_steps{
      {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

  [[nodiscard]] Int2 hex_neighbour(Int2 cell, int direction) const;
  [[nodiscard]] constexpr int parity() const {
    if (is_flat()) return tiling == Tiling::flat_odd ? 1 : 0;
    return (count.y + (tiling == Tiling::pointy_odd ? 1 : 0)) & 1;
  }
  [[nodiscard]] Vec2 hex_center(Int2 cell) const;
  [[nodiscard]] Int2 hex_at(Vec2 place) const;
};

extern template const Type& type_of<Grid>();

}  // namespace orrery
