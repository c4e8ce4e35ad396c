// Finds the line of a road: short, with few turns and little digging, and along earlier roads.
#pragma once

#include <set>

#include "worksite.hpp"

namespace orrery::maps {

struct RoadQuest {
  int from = 0;
  int to = 0;
  Grade grade;
  float thrift = 1;       ///< how much it shuns digging
  std::set<int> shunned;  ///< cells
};

/// Empty if it finds none. The road can be levelled to the grade unless it meets itself.
std::vector<Waypoint> find_road(const Worksite& site, const RoadQuest& quest);

}  // namespace orrery::maps
