#include <orrery/plugins/board/grid.hpp>

#include <algorithm>

#include <orrery/plugins/board/detail/clip.hpp>

namespace orrery {
namespace {

// Hexagons are worked out as pointy ones of side 1. For flat ones, X and Y change places.

constexpr float row_pitch = 0.8660254F;
constexpr float to_corner = 0.57735027F;

template <class Pair>
Pair upright(const Grid& grid, Pair pair) {
  return grid.is_flat() ? Pair{pair.y, pair.x} : pair;
}

constexpr std::array<Vec2, 4> square_normals{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr std::array<Vec2, 4> square_corners{
    {{0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}, {-0.5F, -0.5F}}};

constexpr std::array<Vec2, 6> pointy_normals{{{1, 0},
                                              {0.5F, row_pitch},
                                              {-0.5F, row_pitch},
                                              {-1, 0},
                                              {-0.5F, -row_pitch},
                                              {0.5F, -row_pitch}}};
constexpr std::array<Vec2, 6> pointy_corners{{{0.5F, -to_corner / 2},
                                              {0.5F, to_corner / 2},
                                              {0, to_corner},
                                              {-0.5F, to_corner / 2},
                                              {-0.5F, -to_corner / 2},
                                              {0, -to_corner}}};
/// In half cells along the row, and in rows.
constexpr std::array<Int2, 6> pointy_steps{{{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}}};

constexpr std::array<Vec2, 6> quarter_turned(std::array<Vec2, 6> all) {
  for (Vec2& one : all) one = perpendicular(one);
  return all;
}
constexpr std::array<Vec2, 6> flat_normals = quarter_turned(pointy_normals);
constexpr std::array<Vec2, 6> flat_corners = quarter_turned(pointy_corners);

}  // namespace

Int2 Grid::clamped(Int2 cell) const {
  return {std::max(0, std::min(cell.x, count.x - 1)), std::max(0, std::min(cell.y, count.y - 1))};
}

Vec2 Grid::cell_size() const {
  return upright(*this, Vec2{1, is_hex() ? 2 * to_corner : 1}) * side;
}

Rect Grid::bounds() const {
  if (!is_hex()) return {origin, origin + to_vec2(count) * side};
  const Vec2 lanes = upright(*this, to_vec2(count));
  const Vec2 extent{lanes.x + 0.5F, (lanes.y - 1) * row_pitch + 2 * to_corner};
  return {origin, origin + upright(*this, extent) * side};
}

Vec2 Grid::hex_center(Int2 cell) const {
  const Vec2 lane = upright(*this, to_vec2(cell));
  const float shove = 0.5F * static_cast<float>(shove_of(cell));
  return origin +
         upright(*this, Vec2{lane.x + 0.5F + shove, to_corner + lane.y * row_pitch}) * side;
}

Int2 Grid::hex_at(Vec2 place) const {
  const Vec2 at = upright(*this, place);
  const int lower = whole_below((at.y - to_corner) / row_pitch);
  Int2 nearest{-farthest, -farthest};
  float least = 1e30F;
  for (const int row : {lower, lower + 1}) {
    const float shove = 0.5F * static_cast<float>((row + parity()) & 1);
    const Int2 cell{whole_below(at.x - shove), row};
    const Vec2 off =
        at - Vec2{to_vec2(cell).x + 0.5F + shove, to_corner + to_vec2(cell).y * row_pitch};
    if (dot(off, off) < least) {
      least = dot(off, off);
      nearest = cell;
    }
  }
  return upright(*this, nearest);
}

std::span<const Vec2> Grid::corners() const {
  if (!is_hex()) return square_corners;
  return is_flat() ? flat_corners : pointy_corners;
}

std::span<const Vec2> Grid::normals() const {
  if (!is_hex()) return square_normals;
  return is_flat() ? flat_normals : pointy_normals;
}

Int2 Grid::hex_neighbour(Int2 cell, int direction) const {
  const Int2 step = pointy_steps[direction];
  const int rows = is_flat() ? -step.y : step.y;
  const int along = rows == 0 ? step.x / 2 : shove_of(cell) + (step.x - 1) / 2;
  return cell + upright(*this, Int2{along, rows});
}

double Grid::steps_between(Int2 a, Int2 b) const {
  const Int2 way = upright(*this, b - a);
  const int rows = std::abs(way.y);
  if (is_hex()) {
    const int halves = std::abs(2 * way.x + shove_of(b) - shove_of(a));
    const int steps = rows + std::max(0, (halves - rows) / 2);
    return steps;
  }
  const int columns = std::abs(way.x);
  return std::max(columns, rows) + 0.41421356237309505 * std::min(columns, rows);
}

void Grid::each_near(const Rect& area, FunctionRef<void(Int2)> visit) const {
  const Int2 slack = is_hex() ? Int2{1, 1} : Int2{};
  const Int2 low = cell_at(area.min) - slack;
  const Int2 high = cell_at(area.max) + slack;
  for (int y = std::max(low.y, 0); y <= std::min(high.y, count.y - 1); ++y) {
    for (int x = std::max(low.x, 0); x <= std::min(high.x, count.x - 1); ++x) visit({x, y});
  }
}

void Grid::walk(Vec2 from, Vec2 to, FunctionRef<bool(const CellSpan&)> visit) const {
  const Vec2 way = to - from;
  const auto part = detail::part_within(bounds().grown({side, side}), from, way);
  if (!part) return;
  struct Exit {
    int direction;
    Vec2 normal;
    float pixels_per_metre;
  };
  std::array<Exit, 6> room;
  std::size_t ways_out = 0;
  const std::span<const Vec2> edges = normals();
  // The last edge, a square's lowest, is tried first and its highest last. So a line through a
  // corner goes by the same cell in both directions.
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const std::size_t edge = is_hex() ? i : std::array{3, 0, 2, 1}[i];
    const float speed = dot(way, edges[edge]);
    if (speed > 1e-30F) room[ways_out++] = {static_cast<int>(edge), edges[edge], 1 / speed};
  }
  CellSpan span{cell_at(from + way * part->first), part->first};
  // Where the numbers are too coarse for the cells, nothing else would end the loop.
  for (int left = 2 * (count.x + count.y) + 16; left > 0; --left) {
    const Vec2 off = center_of(span.cell) - from;
    const Exit* taken = nullptr;
    span.leaves = part->second;
    for (const Exit& exit : std::span(room).first(ways_out)) {
      const float at = (side / 2 + dot(off, exit.normal)) * exit.pixels_per_metre;
      if (at < span.leaves) {
        span.leaves = at;
        taken = &exit;
      }
    }
    span.leaves = greater(span.leaves, span.enters);
    if (!visit(span) || taken == nullptr) return;
    span = {neighbour(span.cell, taken->direction), span.leaves, 0, Vec2{} - taken->normal};
  }
}

Vec2 Grid::to_lattice(Vec2 point) const {
  const Vec2 at = upright(*this, (point - origin) / side);
  if (!is_hex()) return at - Vec2{0.5F, 0.5F};
  const float row = (at.y - to_corner) / row_pitch;
  return {at.x - 0.5F - (row + static_cast<float>(parity())) / 2, row};
}

Int2 Grid::from_lattice(Int2 node) const {
  return is_hex() ? upright(*this, Int2{node.x + ((node.y + parity()) >> 1), node.y}) : node;
}

}  // namespace orrery
