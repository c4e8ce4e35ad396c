#include <orrery/plugins/tiles/solid_tiles.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <orrery/core/result.hpp>
#include <orrery/plugins/tiles/polygon.hpp>

namespace orrery {
namespace {

TileShape shape_of(polygons::Polygon corners, Solidity solidity) {
  corners = polygons::tidied(std::move(corners));
  return corners.empty() ? TileShape{} : TileShape{{{std::move(corners), solidity}}};
}

TileShape mirrored(TileShape shape, int axis) {
  for (TilePiece& piece : shape.pieces) {
    for (Vec2& corner : piece.corners) corner[axis] = 1 - corner[axis];
    std::ranges::reverse(piece.corners);
  }
  return shape;
}

TileShape shape_of_letter(char letter) {
  switch (letter) {
    case '#': return TileShape::full();
    case '/': return TileShape::slope(0, 1);
    case '\\': return TileShape::slope(1, 0);
    case '7': return TileShape::slope(0, 1).flipped_y();
    case 'F': return TileShape::slope(1, 0).flipped_y();
    case '_': return TileShape::slope(0.5F, 0.5F);
    case '-': return TileShape::full(Solidity::one_way);
    case 'H': return TileShape::full(Solidity::ladder);
    default: return {};
  }
}

bool holds(const SolidTiles& tiles, Int2 cell) {
  const Int2 end = tiles.first + tiles.size;
  return cell.x >= tiles.first.x && cell.y >= tiles.first.y && cell.x < end.x && cell.y < end.y;
}

std::size_t index_of(const SolidTiles& tiles, Int2 cell) {
  const Int2 within = cell - tiles.first;
  return static_cast<std::size_t>(within.y) * tiles.size.x + within.x;
}

/// In the cell's own units, and rounded so that like tiles in different places share one shape.
polygons::Polygon part_in_cell(polygons::Polygon polygon, const Rect& cell) {
  float steps = 4096;
  while (steps < 4096 * greater(cell.size().x, cell.size().y)) steps *= 2;
  polygon = polygons::clipped(std::move(polygon), cell);
  for (Vec2& corner : polygon) {
    const Vec2 scaled = (corner - cell.min) / cell.size() * steps;
    corner = Vec2{std::floor(scaled.x + 0.5F), std::floor(scaled.y + 0.5F)} / steps;
  }
  polygon = polygons::tidied(std::move(polygon));
  const auto lowest = std::ranges::min_element(
      polygon, [](Vec2 a, Vec2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; });
  std::ranges::rotate(polygon, lowest);
  return polygon;
}

}  // namespace

TileShape TileShape::full(Solidity solidity) { return box({{0, 0}, {1, 1}}, solidity); }

TileShape TileShape::box(Rect part, Solidity solidity) {
  return shape_of({part.min, {part.max.x, part.min.y}, part.max, {part.min.x, part.max.y}},
                  solidity);
}

TileShape TileShape::slope(float left, float right, Solidity solidity) {
  return shape_of({{0, 0}, {1, 0}, {1, right}, {0, left}}, solidity);
}

TileShape TileShape::flipped_x() const { return mirrored(*this, 0); }
TileShape TileShape::flipped_y() const { return mirrored(*this, 1); }

SolidTiles SolidTiles::from_rows(std::initializer_list<std::string_view> rows) {
  SolidTiles tiles;
  int y = static_cast<int>(rows.size());
  for (const std::string_view row : rows) {
    --y;
    const int width = static_cast<int>(row.size());
    if (width > 0) tiles.cover({0, 0}, {width - 1, y});
    for (int x = 0; x < width; ++x) tiles.set({x, y}, shape_of_letter(row[x]));
  }
  return tiles;
}

const TileShape& SolidTiles::at(Int2 cell) const {
  static const TileShape empty;
  if (!holds(*this, cell)) return empty;
  const std::size_t index = index_of(*this, cell);
  const std::uint32_t number = index < cells.size() ? cells[index] : 0;
  return number != 0 && number <= shapes.size() ? shapes[number - 1] : empty;
}

Int2 SolidTiles::cell_at(Vec2 point) const {
  const auto whole = [](float value) {
    return static_cast<int>(std::floor(lesser(1e9F, greater(-1e9F, value))));
  };
  const Vec2 scaled = (point - origin) / cell_size;
  return {whole(scaled.x), whole(scaled.y)};
}

Rect SolidTiles::box_of(Int2 cell) const {
  return {origin + to_vec2(cell) * cell_size, origin + to_vec2(cell + Int2{1, 1}) * cell_size};
}

Rect SolidTiles::bounds() const { return {box_of(first).min, box_of(first + size).min}; }

void SolidTiles::cover(Int2 low, Int2 high) {
  if (holds(*this, low) && holds(*this, high)) return;
  if (!cells.empty()) {
    low = {std::min(low.x, first.x), std::min(low.y, first.y)};
    high = {std::max(high.x, first.x + size.x - 1), std::max(high.y, first.y + size.y - 1)};
  }
  const std::int64_t width = std::int64_t{high.x} - low.x + 1;
  const std::int64_t height = std::int64_t{high.y} - low.y + 1;
  if (width < 1 || height < 1 || width > most_cells / height) {
    stop("SolidTiles cannot hold {} by {} cells: the limit is {} in all. Use a larger cell_size.",
         width, height, most_cells);
  }
  std::vector<std::uint32_t> grown(static_cast<std::size_t>(width * height));
  for (int row = 0; row < size.y; ++row) {
    std::copy_n(cells.begin() + std::ptrdiff_t{row} * size.x, size.x,
                grown.begin() + (first.y + row - low.y) * width + (first.x - low.x));
  }
  cells = std::move(grown);
  first = low;
  size = {static_cast<int>(width), static_cast<int>(height)};
}

void SolidTiles::set(Int2 cell, const TileShape& shape) {
  if (shape.pieces.empty()) {
    if (holds(*this, cell)) cells[index_of(*this, cell)] = 0;
    return;
  }
  cover(cell, cell);
  const auto known = static_cast<std::size_t>(std::ranges::find(shapes, shape) - shapes.begin());
  if (known == shapes.size()) shapes.push_back(shape);
  cells[index_of(*this, cell)] = static_cast<std::uint32_t>(known + 1);
}

void SolidTiles::add(std::span<const Vec2> polygon, Solidity solidity) {
  const TileShape full = TileShape::full();
  for (const polygons::Polygon& part : polygons::convex_parts(polygon)) {
    const Rect around = polygons::box_around(part).grown(cell_size / -8192);
    const Int2 low = cell_at(lesser(around.min, around.max));
    const Int2 high = cell_at(greater(around.min, around.max));
    cover(low, high);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        TileShape shape = at({x, y});
        const TilePiece piece{part_in_cell(part, box_of({x, y})), solidity};
        if (piece.corners.empty() || shape == full || std::ranges::count(shape.pieces, piece) > 0) {
          continue;
        }
        if (piece == full.pieces[0]) shape.pieces.clear();
        shape.pieces.push_back(piece);
        set({x, y}, shape);
      }
    }
  }
}

void SolidTiles::add(const Rect& box, Solidity solidity) {
  add(std::array{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}},
      solidity);
}

}  // namespace orrery
