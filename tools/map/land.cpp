#include "land.hpp"

#include <cmath>

#include <orrery/core/random.hpp>

namespace orrery::maps {

int Land::steps(float length) const {
  return static_cast<int>(std::lround(static_cast<double>(length) * steps_per_metre));
}

bool Land::is_at_edge(int cell) const {
  const Int2 at = grid.numbered(cell);
  return !grid.holds(at - Int2{1, 1}) || !grid.holds(at + Int2{1, 1});
}

void Land::each_neighbour(int cell, FunctionRef<void(int)> visit) const {
  for (int direction = 0; direction < 8; ++direction) {
    if (const int next = beside(cell, direction); next != no_cell) visit(next);
  }
}

std::vector<int> Land::between(int from, int to) const {
  std::vector<int> cells;
  grid.walk(grid.center_of(grid.numbered(from)), grid.center_of(grid.numbered(to)),
            [&](const CellSpan& span) {
              const int cell = grid.number_of(span.cell);
              if (cell != from && cell != to) cells.push_back(cell);
              return true;
            });
  return cells;
}

int Land::corner(int from, int to) const {
  const Int2 step = grid.numbered(to) - grid.numbered(from);
  return step.x != 0 && step.y != 0 ? between(from, to).front() : no_cell;
}

std::vector<int> Land::spread(int start, FunctionRef<bool(int)> takes) const {
  std::vector<int> cells{start};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    each_neighbour(cells[i], [&](int next) {
      if (takes(next)) cells.push_back(next);
    });
  }
  return cells;
}

void Land::flood(StillWater body, int height) {
  for (const int cell : body.cells) {
    heights[cell] = height;
    water[cell] = body.kind;
    still[cell] = static_cast<int>(stills.size());
  }
  stills.push_back(std::move(body));
}

Vec2 gradient_at(const Grid& grid, const std::vector<float>& metres, Int2 cell) {
  const auto along = [&](Int2 step) {
    const Int2 ahead = grid.clamped(cell + step);
    const Int2 behind = grid.clamped(cell - step);
    return (metres[grid.number_of(ahead)] - metres[grid.number_of(behind)]) /
           (length(to_vec2(ahead - behind)) * grid.side);
  };
  return {along({1, 0}), along({0, 1})};
}

float smooth_noise(Int2 cell, float wavelength, int seed) {
  // Turned, so that its lattice does not line up with the cells.
  const Vec2 at = (to_vec2(cell) * 0.8F + perpendicular(to_vec2(cell)) * 0.6F) / wavelength;
  const Int2 low{Grid::whole_below(at.x), Grid::whole_below(at.y)};
  const Vec2 part = at - to_vec2(low);
  const Vec2 eased = part * part * (Vec2{3, 3} - part * 2);
  const auto row = [&](int y) {
    return mix(hash_random(seed, low.x, y).unit(), hash_random(seed, low.x + 1, y).unit(), eased.x);
  };
  return mix(row(low.y), row(low.y + 1), eased.y) * 2 - 1;
}

}  // namespace orrery::maps
