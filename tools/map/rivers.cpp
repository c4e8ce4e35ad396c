// From the drainage to watercourses, and their beds.
#include <algorithm>

#include "drainage.hpp"
#include "stages.hpp"

namespace orrery::maps {
namespace {

std::vector<Water> sizes_of(const Land& land, const std::vector<double>& areas,
                            const Catchments& least) {
  std::vector<Water> sizes = land.water;
  for (std::size_t cell = 0; cell < sizes.size(); ++cell) {
    if (land.still[cell] >= 0) continue;
    sizes[cell] = areas[cell] >= *least.river    ? Water::river
                  : areas[cell] >= *least.stream ? Water::stream
                  : areas[cell] >= *least.brook  ? Water::brook
                                                 : Water::none;
  }
  return sizes;
}

/// Water that passes the corner of other water has met it on the Board, so it joins it there.
void join_at_corners(const Land& land, const std::vector<Water>& sizes, Drainage& drainage) {
  std::vector<bool> is_further_down(land.grid.size());
  for (const int cell : drainage.order) {
    is_further_down[cell] = true;
    int& next = drainage.next[cell];
    if (sizes[cell] == Water::none || land.still[cell] >= 0 || next == no_cell) continue;
    const int corner = land.corner(cell, next);
    if (corner != no_cell && sizes[corner] != Water::none && is_further_down[corner]) next = corner;
  }
}

std::vector<Watercourse> trace(const Land& land, const Drainage& drainage,
                               const Catchments& least) {
  const std::vector<double> areas = drainage.catchments();
  const std::vector<Water> sizes = sizes_of(land, areas, least);
  const std::vector<int>& next = drainage.next;
  std::vector<int> feeder(land.grid.size(), no_cell);  // the largest
  for (const int cell : drainage.order) {
    if (next[cell] == no_cell || sizes[cell] == Water::none) continue;
    int& known = feeder[next[cell]];
    if (known == no_cell || areas[cell] > areas[known]) known = cell;
  }
  std::vector<Watercourse> courses;
  std::vector<bool> is_joined(land.grid.size());
  for (const int head : drainage.order) {
    const Water size = sizes[head];
    const int above = feeder[head];
    if (size == Water::none || land.still[head] >= 0) continue;
    if (above != no_cell && sizes[above] == size) continue;
    Watercourse course{size, {head}};
    if (above != no_cell && land.still[above] >= 0) course.path = {above, head};
    for (int cell = head; next[cell] != no_cell; cell = next[cell]) {
      course.path.push_back(next[cell]);
      if (sizes[next[cell]] != size || feeder[next[cell]] != cell) break;
    }
    if (course.path.size() < 2) continue;
    is_joined[course.path.back()] = true;
    courses.push_back(std::move(course));
  }
  // A brook of a few cells that nothing feeds is clutter.
  std::erase_if(courses, [&](const Watercourse& course) {
    const std::vector<int>& path = course.path;
    return course.size == Water::brook && path.size() < 6 && land.still[path[0]] < 0 &&
           std::none_of(path.begin(), path.end() - 1, [&](int cell) { return is_joined[cell]; });
  });
  std::vector<Watercourse> sorted;
  for (const Water size : {Water::brook, Water::stream, Water::river}) {
    for (const Watercourse& course : courses) {
      if (course.size == size) sorted.push_back(course);
    }
  }
  return sorted;
}

struct Fall {
  int from;
  int to;
};

/// Marks the cells that the Board will cover, and gives the steps between them.
std::vector<Fall> lay_courses(Land& land) {
  std::vector<Fall> falls;
  for (const auto& [size, path] : land.courses) {
    land.water[path[0]] = size;
    for (std::size_t i = 1; i < path.size(); ++i) {
      int last = path[i - 1];
      for (const int cell : {land.corner(last, path[i]), path[i]}) {
        if (cell == no_cell) continue;
        land.water[cell] = size;
        falls.push_back({std::exchange(last, cell), cell});
      }
    }
  }
  return falls;
}

/// Raises what lies lower than the still water that it feeds, which carving would else drain.
void raise_to_outlets(Land& land, const std::vector<Fall>& falls) {
  std::vector<int> floors(land.grid.size(), std::numeric_limits<int>::min());
  for (int cell = 0; cell < land.grid.size(); ++cell) {
    if (land.still[cell] >= 0) floors[cell] = land.heights[cell];
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto fall = falls.rbegin(); fall != falls.rend(); ++fall) {
      const int still = land.still[fall->from];
      if (floors[fall->from] >= floors[fall->to] ||
          (still >= 0 && land.stills[still].kind == Water::sea))
        continue;
      changed = true;
      const int floor = floors[fall->to];
      for (const int cell : still >= 0 ? land.stills[still].cells : std::vector{fall->from}) {
        floors[cell] = floor;
        land.heights[cell] = std::max(land.heights[cell], floor);
      }
    }
  }
}

void carve(Land& land, const std::vector<Fall>& falls) {
  for (bool changed = true; std::exchange(changed, false);) {
    for (const auto [from, to] : falls) {
      const int height = land.heights[from];
      if (land.heights[to] <= height) continue;
      changed = true;
      land.heights[to] = height;
      if (land.still[to] < 0) continue;
      for (const int cell : land.stills[land.still[to]].cells) land.heights[cell] = height;
    }
  }
}

/// So that no still water stands above its bank.
void raise_shores(Land& land) {
  for (const StillWater& body : land.stills) {
    for (const int cell : body.cells) {
      land.each_neighbour(cell, [&](int bank) {
        if (land.is_wet(bank)) return;
        land.heights[bank] = std::max(land.heights[bank], land.heights[cell] + 1);
      });
    }
  }
}

}  // namespace

void carve_rivers(Land& land, const Recipe& recipe) {
  Drainage drainage = drain(land, recipe);
  for (int round = 0; round < 2; ++round)
    join_at_corners(land, sizes_of(land, drainage.catchments(), recipe.rivers), drainage);
  land.courses = trace(land, drainage, recipe.rivers);
  const std::vector<Fall> falls = lay_courses(land);
  raise_to_outlets(land, falls);
  carve(land, falls);
  raise_shores(land);
}

}  // namespace orrery::maps
