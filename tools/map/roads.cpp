// Places, and the roads that a recipe's routes ask for between them.
#include <algorithm>

#include "levelling.hpp"
#include "road_search.hpp"
#include "stages.hpp"

namespace orrery::maps {
namespace {

/// The search keeps one line to each cell and heading, which may be one that has dug too deep to go
/// on. So where it fails, it is tried from the other end, and with digging made dearer.
bool build_road(Worksite& site, int from, int to, const Grade& grade) {
  for (const float thrift : {1.0F, 8.0F}) {
    for (const auto& [start, goal] : {std::pair{from, to}, {to, from}}) {
      RoadQuest quest{start, goal, grade, thrift};
      for (int tries = 0; tries < 12; ++tries) {
        const std::vector<Waypoint> road = find_road(site, quest);
        if (road.empty()) break;
        const Levelling levelling = level_road(site, road, grade);
        if (levelling.clash == no_cell) {
          site.build(road, levelling.heights);
          return true;
        }
        quest.shunned.insert(levelling.clash);
      }
    }
  }
  return false;
}

}  // namespace

Result<> settle_places(Land& land, const RecipeFile& file, std::vector<std::string>& notes) {
  constexpr int reach = 4;
  const Grid& grid = land.grid;
  for (const auto& [name, spot] : file.recipe.places) {
    const Int2 given = file.recipe.cell_of(spot);
    std::optional<Int2> best;
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        const Int2 cell = given + Int2{x, y};
        if (!grid.holds(cell) || land.is_wet(grid.number_of(cell))) continue;
        if (!best || grid.steps_between(given, cell) < grid.steps_between(given, *best))
          best = cell;
      }
    }
    if (!best) {
      return file["places"][name].error(fmt::format(
          "\"{}\" is at the cell [{}, {}], in water and over {} cells from land. Move it ashore.",
          name, given.x, given.y, reach));
    }
    if (*best != given) {
      notes.push_back(fmt::format("\"{}\" was in water, and is now on the bank at [{}, {}].", name,
                                  best->x, best->y));
    }
    land.places.emplace(name, grid.number_of(*best));
  }
  return {};
}

Result<> build_roads(Land& land, const RecipeFile& file) {
  const Recipe& recipe = file.recipe;
  if (recipe.routes.empty()) return {};
  Worksite site(land, recipe);
  for (std::size_t i = 0; i < recipe.routes.size(); ++i) {
    const auto& [through, own_grade] = recipe.routes[i];
    const Grade grade(land, own_grade.value_or(recipe.roads.grade));
    for (std::size_t stop = 1; stop < through.size(); ++stop) {
      if (build_road(site, land.places.at(through[stop - 1]), land.places.at(through[stop]), grade))
        continue;
      return file["routes"][i]["through"][stop].error(fmt::format(
          "found no road from \"{}\" to \"{}\" with a grade of {:g} and earthworks of {:g} m. "
          "Raise "
          "`grade` or `earthworks` under `roads`, allow a longer bridge, or move a place.",
          through[stop - 1], through[stop], grade.slope, *recipe.roads.earthworks));
    }
  }
  return {};
}

void pave_dry_bridges(Land& land) {
  std::erase_if(land.bridges, [&](const Crossing& bridge) {
    if (std::ranges::any_of(land.between(bridge.from, bridge.to),
                            [&](int cell) { return land.is_wet(cell); }))
      return false;
    const Int2 way = land.grid.numbered(bridge.to) - land.grid.numbered(bridge.from);
    const int stride = (bridge.to - bridge.from) / std::max(std::abs(way.x), std::abs(way.y));
    std::vector<int>& path = land.roads.emplace_back().path;
    for (int cell = bridge.from; cell != bridge.to + stride; cell += stride) path.push_back(cell);
    return true;
  });
}

}  // namespace orrery::maps
