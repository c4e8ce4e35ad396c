#include "drainage.hpp"

#include <algorithm>
#include <queue>

namespace orrery::maps {
namespace {

/// The heights with a gentle swell added, so that water winds across a flat, and gathers on an even
/// slope in place of running down it in parallel lines.
std::vector<float> swollen(const Land& land) {
  const Grid& grid = land.grid;
  std::vector<float> metres(grid.size());
  for (int cell = 0; cell < grid.size(); ++cell) metres[cell] = land.metres(cell);
  std::vector<float> surface = metres;
  for (int cell = 0; cell < grid.size(); ++cell) {
    if (land.still[cell] >= 0) continue;
    const Int2 at = grid.numbered(cell);
    const float slope = lesser(length(gradient_at(grid, metres, at)), 0.2F);
    surface[cell] += (0.006F + 0.6F * slope) * grid.side *
                     (smooth_noise(at, 3.5F, 1) + 0.4F * smooth_noise(at, 1.7F, 2));
  }
  return surface;
}

/// Climbs from the outlets, always on from the lowest cell reached. So the way out of a hollow
/// leads along its floor and over its lowest sill.
void find_ways_down(const Land& land, const std::vector<bool>& is_outlet, Drainage& drainage) {
  const std::vector<float> surface = swollen(land);
  const int count = land.grid.size();
  auto& [next, order, rain] = drainage;
  next.assign(count, no_cell);
  order.clear();
  std::vector<bool> reached(count);
  std::vector<bool> settled(count);
  using Waiting = std::pair<float, int>;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> frontier;
  for (int cell = 0; cell < count; ++cell) {
    const bool is_end = land.still[cell] >= 0 && land.stills[land.still[cell]].is_closed;
    if (!is_outlet[cell] && !is_end) continue;
    reached[cell] = true;
    frontier.emplace(surface[cell], cell);
  }
  const auto steepest_from = [&](int cell) {
    int best = next[cell];
    float most = 0;
    // A pull to one side and then the other, since eight directions alone make ruled lines.
    const Int2 at = land.grid.numbered(cell);
    const Vec2 pull = Vec2{smooth_noise(at, 2.5F, 8), smooth_noise(at, 2.5F, 9)} * 1.7F;
    for (int direction = 0; direction < 8; ++direction) {
      const int other = land.beside(cell, direction);
      if (other == no_cell || !settled[other]) continue;
      const Vec2 way = to_vec2(land.grid.neighbour({}, direction));
      const float fall = (surface[cell] - surface[other]) / length(way) *
                         clamp(1 + dot(normalized(way), pull), 0.5F, 2);
      if (fall > most) best = other;
      most = greater(most, fall);
    }
    return best;
  };
  while (!frontier.empty()) {
    const int first = frontier.top().second;
    frontier.pop();
    if (settled[first]) continue;
    if (next[first] != no_cell) next[first] = steepest_from(first);
    settled[first] = true;
    order.push_back(first);
    // A lake is settled whole, so that it has one outlet.
    for (std::size_t i = order.size() - 1; i < order.size(); ++i) {
      const int cell = order[i];
      land.each_neighbour(cell, [&](int other) {
        if (!settled[other] && land.still[cell] >= 0 && land.still[other] == land.still[cell]) {
          next[other] = cell;
          reached[other] = settled[other] = true;
          order.push_back(other);
        } else if (!reached[other]) {
          next[other] = cell;
          reached[other] = true;
          frontier.emplace(surface[other], other);
        }
      });
    }
  }
}

/// A hollow is mostly a flaw in the data, such as a gorge too narrow for it, and is cut through.
/// One as deep as a crater gets a lake with no outlet. False if there is none.
bool close_deep_basins(Land& land, const Recipe& recipe, const Drainage& drainage) {
  const int deepest_cut = land.steps(greater(1.5F * land.grid.side, 120) * recipe.exaggeration);
  std::vector<int> sill = land.heights;
  std::vector<std::pair<int, int>> floors;
  for (const int cell : drainage.order) {
    if (const int next = drainage.next[cell]; next != no_cell)
      sill[cell] = std::max(sill[cell], sill[next]);
    if (sill[cell] - land.heights[cell] > deepest_cut)
      floors.emplace_back(land.heights[cell], cell);
  }
  std::ranges::sort(floors);
  std::vector<bool> in_basin(land.grid.size());
  std::vector<bool> in_lake(land.grid.size());
  for (const auto& floor : floors) {
    const int lowest = floor.second;
    if (in_basin[lowest]) continue;
    in_basin[lowest] = in_lake[lowest] = true;
    std::ignore = land.spread(lowest, [&](int cell) {
      if (in_basin[cell] || sill[cell] != sill[lowest] || land.heights[cell] >= sill[lowest])
        return false;
      in_basin[cell] = true;
      return true;
    });
    if (land.still[lowest] >= 0) {
      land.stills[land.still[lowest]].is_closed = true;
      continue;
    }
    const int level = floor.first + (recipe.lakes ? deepest_cut / 16 : 0);
    const auto is_under = [&](int cell) {
      if (in_lake[cell] || land.is_wet(cell) || land.heights[cell] >= level) return false;
      in_lake[cell] = true;
      return true;
    };
    land.flood({.cells = land.spread(lowest, is_under), .is_closed = true}, level);
  }
  return !floors.empty();
}

/// The lowest cell of the edge near the given one.
int entry_of(const Land& land, Int2 given) {
  const Grid& grid = land.grid;
  const auto distance = [&](int cell) { return length(to_vec2(grid.numbered(cell) - given)); };
  const auto to_edge = static_cast<float>(
      std::min({given.x, given.y, grid.count.x - 1 - given.x, grid.count.y - 1 - given.y}));
  int best = no_cell;
  for (int cell = 0; cell < grid.size(); ++cell) {
    if (!land.is_at_edge(cell) || distance(cell) > to_edge + 4) continue;
    if (best == no_cell || land.heights[cell] < land.heights[best]) best = cell;
  }
  return best;
}

}  // namespace

std::vector<double> Drainage::catchments() const {
  std::vector<double> areas = rain;
  for (auto cell = order.rbegin(); cell != order.rend(); ++cell) {
    if (next[*cell] != no_cell) areas[next[*cell]] += areas[*cell];
  }
  return areas;
}

Drainage drain(Land& land, const Recipe& recipe) {
  const Grid& grid = land.grid;
  Drainage drainage;
  drainage.rain.resize(grid.size(), static_cast<double>(grid.side) * grid.side / 1e6);
  std::vector<bool> is_outlet(grid.size());
  int lowest = 0;
  for (int cell = 0; cell < grid.size(); ++cell) {
    is_outlet[cell] = land.is_at_edge(cell);
    if (is_outlet[cell] && land.heights[cell] < land.heights[lowest]) lowest = cell;
  }
  // Near an inflow the edge is shut, or the river would leave at once.
  const double shut = std::min(grid.count.x, grid.count.y) / 6.0;
  for (const Inflow& inflow : recipe.inflows) {
    const int entry = entry_of(land, recipe.cell_of({inflow.at, inflow.cell}));
    drainage.rain[entry] += inflow.catchment;
    for (int cell = 0; cell < grid.size(); ++cell) {
      if (is_outlet[cell] && grid.steps_between(grid.numbered(cell), grid.numbered(entry)) <= shut)
        is_outlet[cell] = false;
    }
  }
  if (std::ranges::count(is_outlet, true) == 0) is_outlet[lowest] = true;
  do {
    find_ways_down(land, is_outlet, drainage);
  } while (close_deep_basins(land, recipe, drainage));
  return drainage;
}

}  // namespace orrery::maps
