// Gives the cells of a road heights that keep its grade, with cut and fill in balance.
#pragma once

#include "worksite.hpp"

namespace orrery::maps {

struct Levelling {
  std::map<int, int> heights;  ///< of each cell that the road covers
  int clash = no_cell;         ///< if it cannot be built: where it is in its own way
};

Levelling level_road(const Worksite& site, const std::vector<Waypoint>& road, const Grade& grade);

}  // namespace orrery::maps
