#include <orrery/plugins/tiles/solid_tiles.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

#include <orrery/core/hash.hpp>
#include <orrery/core/reflect.hpp>
#include <orrery/core/result.hpp>
#include <orrery/plugins/tiles/detail/polygon.hpp>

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

/// Cuts convex polygons into cells. It knows the shapes by hash, so each is found at once.
class PolygonAdder {
 public:
  PolygonAdder(SolidTiles& tiles, std::size_t budget) : tiles_(&tiles), budget_(budget) {
    for (std::uint32_t i = 0; i < tiles.shapes.size(); ++i) {
      numbers_.emplace(hash_value(ValueView::of(tiles.shapes[i])), i + 1);
    }
  }

  bool add(const polygons::Polygon& part, Solidity solidity) {
    const auto [low, high] = cells_under(part);
    tiles_->cover(low, high);
    for (int y = low.y; y <= high.y; ++y) {
      const Rect row = tiles_->box_of({low.x, y}).joined(tiles_->box_of({high.x, y}));
      const polygons::Polygon strip = polygons::clipped(part, row);
      if (strip.empty()) continue;
      const auto [left, right] = cells_under(strip);
      for (int x = std::max(left.x, low.x); x <= std::min(right.x, high.x); ++x) {
        const std::size_t cost = 1 + tiles_->at({x, y}).pieces.size();
        if (cost > budget_) return false;
        budget_ -= cost;
        add_piece({x, y}, {part_in_cell(part, tiles_->box_of({x, y})), solidity});
      }
    }
    return true;
  }

 private:
  [[nodiscard]] std::pair<Int2, Int2> cells_under(const polygons::Polygon& polygon) const {
    const Rect around = polygons::box_around(polygon).grown(tiles_->cell_size / -8192);
    return {tiles_->cell_at(lesser(around.min, around.max)),
            tiles_->cell_at(greater(around.min, around.max))};
  }

  void add_piece(Int2 cell, const TilePiece& piece) {
    const TileShape& old = tiles_->at(cell);
    if (piece.corners.empty() || old == full_ || std::ranges::count(old.pieces, piece) > 0) return;
    TileShape shape = piece == full_.pieces[0] ? TileShape{} : old;
    shape.pieces.push_back(piece);
    std::uint32_t& number = numbers_[hash_value(ValueView::of(shape))];
    if (number == 0 || tiles_->shapes[number - 1] != shape) {
      tiles_->shapes.push_back(std::move(shape));
      number = static_cast<std::uint32_t>(tiles_->shapes.size());
    }
    tiles_->cells[index_of(*tiles_, cell)] = number;
  }

  SolidTiles* tiles_;
  std::size_t budget_;
  std::map<std::uint64_t, std::uint32_t> numbers_;
  TileShape full_ = TileShape::full();
};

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
    return static_cast<int>(std::floor(clamp_number(value, -1e9F, 1e9F)));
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

bool SolidTiles::add_all(std::span<const SolidPolygon> all, std::size_t most_pieces) {
  PolygonAdder adder(*this, most_pieces);
  return std::ranges::all_of(all, [&](const SolidPolygon& polygon) {
    return std::ranges::all_of(polygons::convex_parts(polygon.corners),
                               [&](const auto& part) { return adder.add(part, polygon.solidity); });
  });
}

void SolidTiles::add(std::span<const Vec2> polygon, Solidity solidity) {
  add_all(std::array{SolidPolygon{{polygon.begin(), polygon.end()}, solidity}},
          std::numeric_limits<std::size_t>::max());
}

void SolidTiles::add(const Rect& box, Solidity solidity) {
  add(std::array{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}},
      solidity);
}

}  // namespace orrery
