// Solid tiles: the fixed shape of a level, as a resource. To ask it things, see terrain.hpp; to
// fill it from a Tiled map, see plugins/level. It draws nothing and needs no plugin.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

enum class Solidity : std::uint8_t {
  solid,
  one_way,  ///< stops only what comes from above, wherever above is
  ladder,   ///< stops nothing, though a walker stands on its top
};

/// A convex part of a tile. The cell runs from (0, 0) at its bottom left to (1, 1).
struct TilePiece {
  std::vector<Vec2> corners;  ///< anticlockwise
  Solidity solidity = Solidity::solid;

  friend bool operator==(const TilePiece&, const TilePiece&) = default;
};

/// What a cell holds. With no pieces it is empty.
struct TileShape {
  std::vector<TilePiece> pieces;

  static TileShape full(Solidity solidity = Solidity::solid);
  static TileShape box(Rect part, Solidity solidity = Solidity::solid);
  /// A floor with these heights, from 0 to 1, at the cell's sides. Flip it for a ceiling.
  static TileShape slope(float left, float right, Solidity solidity = Solidity::solid);

  [[nodiscard]] TileShape flipped_x() const;
  [[nodiscard]] TileShape flipped_y() const;
  friend bool operator==(const TileShape&, const TileShape&) = default;
};

/// In metres. It may be concave and run either way round, and must not cross itself.
struct SolidPolygon {
  std::vector<Vec2> corners;
  Solidity solidity = Solidity::solid;
};

/// Cell (0, 0) has its bottom left corner at `origin`, and rows count upwards. The grid grows to
/// hold whatever is set, at negative coordinates too.
struct SolidTiles {
  static constexpr std::int64_t most_cells = 1 << 24;

  Vec2 origin;
  Vec2 cell_size{1, 1};  ///< metres
  // Change the rest through the functions below.
  Int2 first;
  Int2 size;
  std::vector<std::uint32_t> cells;  ///< by rows; 0 is empty, and n is `shapes[n - 1]`
  std::vector<TileShape> shapes;

  /// From a picture whose bottom left letter is cell (0, 0). `#` is full, `/` and `\` are floor
  /// slopes, `7` and `F` ceiling slopes with their full corner at the top right and top left, `_`
  /// is the lower half, `-` one-way, `H` a ladder, and anything else empty.
  static SolidTiles from_rows(std::initializer_list<std::string_view> rows);

  [[nodiscard]] const TileShape& at(Int2 cell) const;
  [[nodiscard]] Int2 cell_at(Vec2 point) const;
  [[nodiscard]] Rect box_of(Int2 cell) const;
  /// The box around the grid.
  [[nodiscard]] Rect bounds() const;

  void set(Int2 cell, const TileShape& shape);
  /// Adds a polygon, in metres, to every cell that it covers. It may be concave and run either way
  /// round, and must not cross itself. Corners are rounded by at most an eighth of a millimetre.
  void add(std::span<const Vec2> polygon, Solidity solidity = Solidity::solid);
  void add(const Rect& box, Solidity solidity = Solidity::solid);
  /// Many at once, which is far quicker than one by one. It gives up and returns false once it has
  /// handled `most_pieces` pieces of cells, counting a cell's again each time it gains one.
  bool add_all(std::span<const SolidPolygon> all, std::size_t most_pieces);
  /// Grows the grid at one go to hold the cells from `low` to `high`, both included.
  void cover(Int2 low, Int2 high);
};

extern template const Type& type_of<SolidTiles>();
extern template const Type& type_of<TilePiece>();
extern template const Type& type_of<TileShape>();

}  // namespace orrery
