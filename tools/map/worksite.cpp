#include "worksite.hpp"

#include <algorithm>
#include <cmath>

namespace orrery::maps {
namespace {

int direction_between(const Grid& grid, int from, int to) {
  const Int2 way = grid.numbered(to) - grid.numbered(from);
  const Int2 step{std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1)};
  int direction = 0;
  while (grid.neighbour({}, direction) != step) ++direction;
  return direction;
}

}  // namespace

Grade::Grade(const Land& land, float limit) : slope(limit) {
  // A little short, so that the grade holds in the floats of a loaded board too.
  const double steps = static_cast<double>(limit) * land.grid.side * land.steps_per_metre;
  straight = static_cast<int>(steps - 0.2);
  diagonal = std::min(static_cast<int>(steps * std::sqrt(2.0) - 0.2), 2 * straight);
}

Worksite::Worksite(Land& land, const Recipe& recipe) : land_(&land), plots_(land.grid.size()) {
  const Grid& grid = land.grid;
  const int earthworks = land.steps(*recipe.roads.earthworks);
  world_.set_resource(CellMap{.grid = grid});
  for (int cell = 0; cell < grid.size(); ++cell) {
    const int height = land.heights[cell];
    Plot& plot = plots_[cell];
    plot.leeway = Leeway{height, height}.grown(earthworks);
    // No cutting goes below the water beside it.
    int water = Leeway::boundless;
    land.each_neighbour(cell, [&](int next) {
      if (land.is_wet(next)) water = std::min({water, land.heights[next], height});
    });
    if (water != Leeway::boundless) plot.leeway.low = std::max(plot.leeway.low, water);
    if (land.is_wet(cell)) fix(cell);
    plot.is_barred = land.still[cell] >= 0 ||
                     static_cast<int>(land.water[cell]) > static_cast<int>(recipe.roads.ford);
    const std::string kind =
        land.is_wet(cell) ? name_of(land.water[cell]) : land.kinds[land.ground[cell]];
    const Int2 index = grid.numbered(cell);
    cells_.push_back(world_.spawn(GridCell{index},
                                  Position::at(grid.center_of(index), land.metres(cell)),
                                  recipe.kinds.at(kind).traits()));
  }
  survey_.emplace(world_, memory_);
  for (const auto& [name, cell] : land.places) plots_[cell].is_needed = true;
  for (const auto& type : recipe.bridges) {
    const float longest = type.second.longest;
    types_.insert(std::ranges::find_if(
                      types_, [&](const auto* other) { return other->second.longest > longest; }),
                  &type);
    longest_bridge_ = std::max(longest_bridge_, static_cast<int>(lesser(longest / grid.side, 31)));
  }
}

void Worksite::fix(int cell) {
  plots_[cell].leeway = {land_->heights[cell], land_->heights[cell]};
  plots_[cell].is_fixed = true;
}

bool Worksite::has_bridge(int from, int to) const {
  return plots_[from].laid != 0 && std::ranges::any_of(land_->bridges, [&](const Crossing& one) {
           return std::minmax(one.from, one.to) == std::minmax(from, to);
         });
}

const std::string* Worksite::bridge_type(int from, int to, std::vector<Deck>* others) const {
  bool is_major = false;
  for (const int cell : land_->between(from, to)) {
    // A wall that is low enough here might not be in a flat level.
    if (plots_[cell].is_needed || survey_->at(land_->grid.numbered(cell)).solid) return nullptr;
    is_major = is_major || land_->water[cell] >= Water::river;
  }
  BridgeWorks more;
  if (others != nullptr) {
    more = works_;
    more.built.insert(more.built.end(), others->begin(), others->end());
  }
  // The lightest that will do, but over deep water the grandest.
  for (std::size_t i = 0; i < types_.size(); ++i) {
    const auto& [name, type] = *types_[is_major ? types_.size() - 1 - i : i];
    const Result<Deck> deck =
        plan_bridge(*survey_, type, land_->grid.numbered(from), land_->grid.numbered(to),
                    others != nullptr ? more : works_);
    if (!deck) continue;
    if (others != nullptr) others->push_back(*deck);
    return &name;
  }
  return nullptr;
}

void Worksite::build(const std::vector<Waypoint>& road, const std::map<int, int>& heights) {
  Land& land = *land_;
  const Grid& grid = land.grid;
  bool goes_on = false;
  for (std::size_t i = 1; i < road.size(); ++i) {
    const int from = road[i - 1].cell;
    const int to = road[i].cell;
    const int direction = direction_between(grid, from, to);
    const bool is_new = (plots_[from].laid >> direction & 1) == 0;
    plots_[from].laid |= 1 << direction;
    plots_[to].laid |= 1 << grid.opposite(direction);
    if (road[i].by_bridge && !has_bridge(from, to)) {
      std::vector<Deck> deck;
      land.bridges.push_back({*bridge_type(from, to, &deck), from, to});
      works_.built.push_back(deck[0]);
      for (const int cell : land.between(from, to)) plots_[cell].is_barred = true;
    }
    const bool went_on = std::exchange(goes_on, is_new && !road[i].by_bridge);
    if (!goes_on) continue;
    if (!went_on) land.roads.push_back({{from}});
    land.roads.back().path.push_back(to);
    for (const int cell : {from, land.corner(from, to), to})
      land.roads.back().fords |= cell != no_cell && land.is_wet(cell);
  }
  for (const auto& [cell, height] : heights) {
    land.heights[cell] = height;
    fix(cell);
    plots_[cell].is_needed = true;
    world_.set(cells_[cell], Position::at(grid.center_of(grid.numbered(cell)), land.metres(cell)));
  }
  survey_.emplace(world_, memory_);
}

}  // namespace orrery::maps
