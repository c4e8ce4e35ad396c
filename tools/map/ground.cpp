// Which kind of ground each cell has.
#include <algorithm>
#include <cmath>

#include "stages.hpp"

namespace orrery::maps {
namespace {

/// The values of the dry cells, in order.
class Ranking {
 public:
  Ranking(const Land& land, const std::vector<float>& values) {
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
      if (land.still[cell] < 0) sorted_.push_back(values[cell]);
    }
    if (sorted_.empty()) sorted_.push_back(0);
    std::ranges::sort(sorted_);
  }
  /// The value that this share of them is below.
  float operator()(double share) const {
    return sorted_[static_cast<std::size_t>(share * static_cast<double>(sorted_.size() - 1))];
  }

 private:
  std::vector<float> sorted_;
};

/// These go by the map's own spread of heights and slopes, so that any land has some variety.
std::vector<GroundRule> natural_rules(double latitude, const Ranking& height,
                                      const Ranking& slope) {
  const float relief = height(1) - height(0);
  // Roughly where snow lasts: at 5,000 m in the tropics, 2,900 m in the Alps and 1,100 m in
  // Iceland.
  const auto north = static_cast<float>(std::abs(latitude));
  float snow = lesser(greater(5000 - 130 * (north - 30), 1500 - 50 * (north - 57)), 5000);
  if (relief > 1500) snow = lesser(snow, greater(2600, height(0) + 0.75F * relief));
  const float heath = greater(height(0.86), height(0) + greater(0.55F * relief, 10));
  return {{.kind = "sand", .below = height(0) + 15, .flatter_than = 0.2F, .coast = true},
          {.kind = "snow", .above = snow, .flatter_than = 0.9F},
          {.kind = "rock", .steeper_than = clamp(slope(0.94), 0.42F, 0.75F)},
          {.kind = "rock", .above = greater(snow - 300, height(0.6))},
          {.kind = "heath", .above = lesser(heath, greater(snow - 800, height(0.4)))},
          {.kind = "forest", .steeper_than = slope(0.38)},
          {.kind = "grass"}};
}

bool meets(const GroundRule& rule, float height, float slope, bool is_coast) {
  return (!rule.above || height >= *rule.above) && (!rule.below || height < *rule.below) &&
         (!rule.steeper_than || slope >= *rule.steeper_than) &&
         (!rule.flatter_than || slope < *rule.flatter_than) && (!rule.coast || is_coast);
}

/// A cell with hardly a neighbour of its kind takes the commonest kind around it.
void remove_specks(Land& land, int spared) {
  const std::vector<std::uint8_t> before = land.ground;
  std::vector<int> votes;
  for (int cell = 0; cell < land.grid.size(); ++cell) {
    if (land.still[cell] >= 0 || before[cell] == spared) continue;
    votes.assign(land.kinds.size(), 0);
    land.each_neighbour(cell, [&](int next) {
      if (land.still[next] < 0 && before[next] != spared) ++votes[before[next]];
    });
    const auto most = std::ranges::max_element(votes);
    if (votes[before[cell]] < 3 && *most > votes[before[cell]] + 1)
      land.ground[cell] = static_cast<std::uint8_t>(most - votes.begin());
  }
}

}  // namespace

void cover_ground(Land& land, const Recipe& recipe, const Samples& samples) {
  const Grid& grid = land.grid;
  for (const auto& [name, kind] : recipe.kinds) land.kinds.push_back(name);
  const auto number_of = [&](const std::string& name) {
    return static_cast<std::uint8_t>(std::ranges::find(land.kinds, name) - land.kinds.begin());
  };
  std::vector<float> heights = samples.mean;
  for (int cell = 0; cell < grid.size(); ++cell) {
    // The depths of the sea are no slope of its shore.
    if (land.still[cell] >= 0) heights[cell] = land.metres(cell) / recipe.exaggeration;
  }
  std::vector<float> slopes(grid.size());
  for (int cell = 0; cell < grid.size(); ++cell)
    slopes[cell] = length(gradient_at(grid, heights, grid.numbered(cell)));

  std::vector<GroundRule> rules = recipe.ground;
  if (rules.empty()) {
    // Woods and heaths do not keep to contours.
    const Ranking height(land, heights);
    const float vertical = 0.07F * (height(1) - height(0));
    const float tilt = clamp(0.6F * Ranking(land, slopes)(0.5), 0.01F, 0.1F);
    rules = natural_rules(recipe.center.latitude, height, Ranking(land, slopes));
    for (int cell = 0; cell < grid.size(); ++cell) {
      const Int2 at = grid.numbered(cell);
      const float strength = lesser(vertical, heights[cell] - height(0));
      heights[cell] += strength * (0.7F * smooth_noise(at, 7, 3) + 0.3F * smooth_noise(at, 3, 4));
      slopes[cell] += tilt * (smooth_noise(at, 9, 5) + 0.5F * smooth_noise(at, 3.5F, 6));
    }
  }
  land.ground.assign(grid.size(), number_of("grass"));
  for (int cell = 0; cell < grid.size(); ++cell) {
    if (land.still[cell] >= 0) {
      land.ground[cell] = number_of(name_of(land.stills[land.still[cell]].kind));
      continue;
    }
    bool is_coast = false;
    land.each_neighbour(cell, [&](int next) {
      is_coast |= land.still[next] >= 0 && land.stills[land.still[next]].kind == Water::sea;
    });
    const auto rule = std::ranges::find_if(rules, [&](const GroundRule& one) {
      return meets(one, heights[cell], slopes[cell], is_coast);
    });
    if (rule != rules.end()) land.ground[cell] = number_of(rule->kind);
  }
  if (recipe.ground.empty()) remove_specks(land, number_of("sand"));
}

}  // namespace orrery::maps
