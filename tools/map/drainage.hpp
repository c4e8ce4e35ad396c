// Where the rain on each cell goes. It changes no heights, except to put a lake in a deep basin.
#pragma once

#include "land.hpp"
#include "recipe.hpp"

namespace orrery::maps {

struct Drainage {
  std::vector<int> next;     ///< a neighbour, or `no_cell` where the water leaves or stays
  std::vector<int> order;    ///< each cell comes after its `next`
  std::vector<double> rain;  ///< square kilometres: the cell's own, and an inflow's

  /// Of each cell, in square kilometres.
  [[nodiscard]] std::vector<double> catchments() const;
};

Drainage drain(Land& land, const Recipe& recipe);

}  // namespace orrery::maps
