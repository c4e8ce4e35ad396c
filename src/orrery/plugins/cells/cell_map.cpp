#include <orrery/plugins/cells/cell_map.hpp>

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
  const int count = axis == 0 ? map.count.x : map.count.y;
  const bool wraps = map.space.wraps(axis);
  double period = static_cast<double>(map.space.size[axis]) / map.side;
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

std::vector<Entity> nearest_first(const CellMap& map, Vec2 place, float radius) {
  if (!(radius >= 0)) return {};
  const double reach = static_cast<double>(radius) / map.side * radius_slack;
  const std::vector<Lane> columns = lanes_near(map, 0, place.x, reach);
  std::vector<std::pair<double, int>> found;
  for (const Lane row : lanes_near(map, 1, place.y, reach)) {
    for (const Lane column : columns) {
      const double squared = row.offset * row.offset + column.offset * column.offset;
      if (squared <= reach * reach)
        found.emplace_back(squared, row.index * map.count.x + column.index);
    }
  }
  std::ranges::sort(found);  // the numbers differ, so nothing ties
  std::vector<Entity> cells;
  cells.reserve(found.size());
  for (const auto& [squared, number] : found) cells.push_back(map.cells[number]);
  return cells;
}

}  // namespace

Entity CellMap::cell(Int2 index) const {
  if (index.x < 0 || index.y < 0 || index.x >= count.x || index.y >= count.y) return {};
  return cells[static_cast<std::size_t>(index.y) * count.x + index.x];
}

std::optional<Int2> CellMap::index_at(Vec2 point) const {
  const Vec2 wrapped = space.wrapped(point);
  const Vec2 size = to_vec2(count);
  Vec2 place = (wrapped - origin) / side;
  for (int axis = 0; axis < 2; ++axis) {
    // The division may round a point of the last cell up to its far edge.
    const bool holds = wrapped[axis] < origin[axis] + size[axis] * side ||
                       (space.wraps(axis) && space.size[axis] / side < size[axis] + 1e-2F);
    if (!(place[axis] >= 0) || !holds || size[axis] == 0) return std::nullopt;
    place[axis] = lesser(place[axis], size[axis] - 1);
  }
  return Int2{static_cast<int>(place.x), static_cast<int>(place.y)};
}

Entity CellMap::cell_at(Vec2 point) const {
  const std::optional<Int2> index = index_at(point);
  return index ? cell(*index) : Entity{};
}

Vec2 CellMap::center_of(Int2 index) const {
  return origin + (to_vec2(index) + Vec2{0.5F, 0.5F}) * side;
}

std::vector<Entity> CellMap::inside(const Rect& area) const {
  const Vec2 low = (area.min - origin) / side;
  const Vec2 high = (area.max - origin) / side;
  const Span columns = span_over(low.x, high.x, count.x);
  const Span rows = span_over(low.y, high.y, count.y);
  std::vector<Entity> found;
  for (int y = rows.first; y < rows.end; ++y) {
    for (int x = columns.first; x < columns.end; ++x) {
      if (area.contains(center_of({x, y}))) found.push_back(cell({x, y}));
    }
  }
  return found;
}

std::vector<Entity> CellMap::around(Vec2 point, float radius) const {
  return nearest_first(*this, (space.wrapped(point) - origin) / side, radius);
}

std::vector<Entity> CellMap::neighbours(Int2 index, float radius) const {
  std::vector<Entity> found = nearest_first(*this, to_vec2(index) + Vec2{0.5F, 0.5F}, radius);
  std::erase(found, cell(index));
  return found;
}

}  // namespace orrery
