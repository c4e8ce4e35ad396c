// Things that a stage draws and that are no entities, so that tools can pick and follow them.
#pragma once

#include <functional>
#include <vector>

#include <orrery/core/name.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

class World;

struct Landmark {
  std::uint64_t id = 0;  ///< the same from tick to tick
  Name name;
  Vec3 position;
  Vec3 middle;  ///< of what is drawn
  float radius = 0;
};

using Landmarks = std::function<std::vector<Landmark>(const World&)>;

}  // namespace orrery
