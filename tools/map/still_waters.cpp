// The sea and the lakes, as the heights show them.
#include <algorithm>

#include "stages.hpp"

namespace orrery::maps {
namespace {

void find_sea(Land& land, const Samples& samples, bool anywhere) {
  StillWater sea{.kind = Water::sea, .is_closed = true};
  std::vector<bool> taken(land.grid.size());
  const auto takes = [&](int cell) {
    if (taken[cell] || samples.plain[cell] > 0) return false;
    taken[cell] = true;
    return true;
  };
  for (int cell = 0; cell < land.grid.size(); ++cell) {
    if (!(anywhere || land.is_at_edge(cell)) || !takes(cell)) continue;
    const std::vector<int> part = land.spread(cell, takes);
    sea.cells.insert(sea.cells.end(), part.begin(), part.end());
  }
  if (!sea.cells.empty()) land.flood(std::move(sea), 0);
}

/// Data in whole metres has flats on every plain, but the land falls away from those on one side,
/// or hardly rises.
bool has_shores(const Land& land, const Samples& samples, const std::vector<int>& flat) {
  int shore = 0;
  int lower = 0;
  float rise = 0;
  for (const int cell : flat) {
    land.each_neighbour(cell, [&](int next) {
      const float above = samples.plain[next] - samples.plain[cell];
      if (magnitude(above) < 0.02F) return;
      ++shore;
      lower += above < 0 ? 1 : 0;
      rise += above;
    });
  }
  const bool is_wide = std::ssize(flat) > 2 * shore;
  return shore > 0 && lower * 6 <= shore && (is_wide || rise >= 2.0F * static_cast<float>(shore));
}

void find_lakes(Land& land, const Recipe& recipe, const Samples& samples) {
  const float cells_a_pixel = samples.pixel / land.grid.side;
  const auto fewest = static_cast<std::size_t>(10 * greater(cells_a_pixel * cells_a_pixel, 1));
  std::vector<bool> taken(land.grid.size());
  for (int start = 0; start < land.grid.size(); ++start) {
    const float level = samples.plain[start];
    const auto takes = [&](int cell) {
      if (taken[cell] || land.is_wet(cell) || magnitude(samples.plain[cell] - level) > 0.01F)
        return false;
      taken[cell] = true;
      return true;
    };
    if (!takes(start)) continue;
    std::vector<int> flat = land.spread(start, takes);
    if (flat.size() >= fewest && has_shores(land, samples, flat))
      land.flood({.cells = std::move(flat)}, land.steps(level * recipe.exaggeration));
  }
}

}  // namespace

void find_still_waters(Land& land, const Recipe& recipe, const Samples& samples) {
  land.still.assign(land.grid.size(), -1);
  land.water.assign(land.grid.size(), Water::none);
  if (recipe.sea) find_sea(land, samples, recipe.voids == Voids::sea);
  if (recipe.lakes) find_lakes(land, recipe, samples);
}

}  // namespace orrery::maps
