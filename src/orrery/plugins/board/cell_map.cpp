#include <orrery/plugins/board/cell_map.hpp>

#include <algorithm>

namespace orrery {
namespace {

// Lengths in this file are in cells, from the map's origin.

/// So that a radius of 0.3 reaches three cells of 0.1, though none of those is a float.
constexpr double radius_slack = 1 + 1e-6;

/// The columns or rows from `first` to before `end`.
struct Span {
  int first;
  int end;
};

/// At least those that the stretch touches.
Span span_over(double low, double high, int count) {
  const auto limited = [count](double x) {
    return x > 0 ? (x < count ? static_cast<int>(x) : count) : 0;
  };
  return {limited(low - 1), limited(high + 2)};
}

/// A column or a row, and how far its middle is.
struct Lane {
  int index;
  double offset;
};

/// Each once, by the shortest way.
std::vector<Lane> lanes_near(const CellMap& map, int axis, double place, double reach) {
  const int count = axis == 0 ? map.grid.count.x : map.grid.count.y;
  const bool wraps = map.space.wraps(axis);
  double period = static_cast<double>(map.space.size[axis]) / map.grid.side;
  if (period < count + 1e-2) period = count;  // the grid goes all the way round
  std::vector<Lane> lanes;
  for (int lap = wraps ? -1 : 0; lap <= (wraps ? 1 : 0); ++lap) {
    const double from = place + lap * period;
    const Span span = span_over(from - reach, from + reach, count);
    for (int index = span.first; index < span.end; ++index) {
      const double offset = index + 0.5 - from;
      if (!wraps || (offset > -period / 2 && offset <= period / 2))
        lanes.push_back({index, offset});
    }
  }
  return lanes;
}

Int2 node_of(const Grid& grid, Int2 cell) {
  const Vec2 node = grid.to_lattice(grid.center_of(cell));
  return {Grid::whole_below(node.x + 0.5F), Grid::whole_below(node.y + 0.5F)};
}

using Distances = std::vector<std::pair<double, int>>;

std::vector<Entity> nearest_first(const CellMap& map, Distances found) {
  std::ranges::sort(found);  // the numbers differ, so nothing ties
  std::vector<Entity> cells;
  cells.reserve(found.size());
  for (const auto& [squared, number] : found) cells.push_back(map.cells[number]);
  return cells;
}

/// The place is in the lattice, where distances between centres come out exact.
Distances hexagons_near(const Grid& grid, Vec2 point, Vec2 place, float radius) {
  Distances found;
  const double reach = static_cast<double>(radius) / grid.side * radius_slack;
  if (!(radius >= 0)) return found;
  grid.each_near(Rect::around(point, Vec2{2, 2} * lesser(radius, 1e18F)), [&](Int2 cell) {
    const Vec2 node = to_vec2(node_of(grid, cell));
    const double x = node.x - place.x;
    const double y = node.y - place.y;
    const double squared = x * x + x * y + y * y;
    if (squared <= reach * reach) found.emplace_back(squared, grid.number_of(cell));
  });
  return found;
}

Distances squares_near(const CellMap& map, Vec2 place, float radius) {
  if (!(radius >= 0)) return {};
  const double reach = static_cast<double>(radius) / map.grid.side * radius_slack;
  const std::vector<Lane> columns = lanes_near(map, 0, place.x, reach);
  Distances found;
  for (const Lane row : lanes_near(map, 1, place.y, reach)) {
    for (const Lane column : columns) {
      const double squared = row.offset * row.offset + column.offset * column.offset;
      if (squared <= reach * reach)
        found.emplace_back(squared, row.index * map.grid.count.x + column.index);
    }
  }
  return found;
}

}  // namespace

const CellKind* CellMap::kind_called(Name name) const {
  for (const auto& [text, kind] : kinds) {
    if (name.spells(text)) return &kind;
  }
  return nullptr;
}

Entity CellMap::cell(Int2 index) const {
  return grid.holds(index) ? cells[grid.number_of(index)] : Entity{};
}

std::optional<Int2> CellMap::index_at(Vec2 point) const {
  if (const Int2 index = grid.cell_at(point); grid.holds(index)) return index;
  const Vec2 wrapped = space.wrapped(point);
  const Vec2 size = to_vec2(grid.count);
  if (grid.is_hex() || grid.size() == 0) {
    return grid.holds(grid.cell_at(wrapped)) ? std::optional(grid.cell_at(wrapped)) : std::nullopt;
  }
  Vec2 place = (wrapped - grid.origin) / grid.side;
  for (int axis = 0; axis < 2; ++axis) {
    // The division may round a point of the last cell up to its far edge.
    const bool holds = wrapped[axis] < grid.origin[axis] + size[axis] * grid.side ||
                       (space.wraps(axis) && space.size[axis] / grid.side < size[axis] + 1e-2F);
    if (!(place[axis] >= 0) || !holds) return std::nullopt;
    place[axis] = lesser(place[axis], size[axis] - 1);
  }
  return Int2{static_cast<int>(place.x), static_cast<int>(place.y)};
}

Entity CellMap::cell_at(Vec2 point) const {
  const std::optional<Int2> index = index_at(point);
  return index ? cell(*index) : Entity{};
}

std::vector<Entity> CellMap::inside(const Rect& area) const {
  std::vector<Entity> found;
  grid.each_near(area, [&](Int2 index) {
    if (area.contains(grid.center_of(index))) found.push_back(cell(index));
  });
  return found;
}

std::vector<Entity> CellMap::around(Vec2 point, float radius) const {
  const Vec2 at = space.wrapped(point);
  return nearest_first(*this, grid.is_hex()
                                  ? hexagons_near(grid, at, grid.to_lattice(at), radius)
                                  : squares_near(*this, (at - grid.origin) / grid.side, radius));
}

std::vector<Entity> CellMap::neighbours(Int2 index, float radius) const {
  std::vector<Entity> found = nearest_first(
      *this, grid.is_hex()
                 ? hexagons_near(grid, grid.center_of(index), to_vec2(node_of(grid, index)), radius)
                 : squares_near(*this, to_vec2(index) + Vec2{0.5F, 0.5F}, radius));
  std::erase(found, cell(index));
  return found;
}

}  // namespace orrery
