// Felling: what is cut off a plant becomes a rigid body and Fuel. A stem topples over its stump.
#pragma once

#include <orrery/plugins/bodies/bodies.hpp>
#include <orrery/plugins/plants/plants.hpp>

namespace orrery {

/// The entity's Position is where it was cut.
struct Timber {
  std::string species;
  std::uint64_t seed = 0;
  PlantShape shape;  ///< from the foot of the plant that it was part of
  double year = 0;   ///< of the cut. It loses its leaves in a month, and is gone after `rots_in`
  float share_of_year = 0;
  float rots_in = 6;
};

/// A moment of the Plant or the TreeStand.
struct Felled {
  Entity entity;
  Entity other;  ///< the Timber, which is alive from the end of the phase
};

class Felling : public Plugin {
 public:
  Felling(Plants& /*needed*/, Bodies& /*needed*/) {}
  void install(Setup& setup) override;
};

}  // namespace orrery
