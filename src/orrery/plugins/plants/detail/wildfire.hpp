// Plants are no entities, so they become Fuel only when Heat comes near.
#pragma once

#include <map>

#include <orrery/contracts/heat.hpp>
#include <orrery/ecs/spawner.hpp>
#include <orrery/plugins/plants/detail/fuel.hpp>
#include <orrery/plugins/plants/detail/plots.hpp>
#include <orrery/plugins/plants/plants.hpp>

namespace orrery::detail {

/// A cache.
struct HerbBlocks {
  struct Block {
    Bounds room;
    Fuel fuel;
  };
  std::uint64_t key = 0;
  std::map<std::pair<int, int>, Block> all;
};

Result<> offer_plants(Time time, Resource<const Almanac> almanac,
                      Resource<const Herbarium> herbarium, Resource<const Prunings> prunings,
                      Provided<Heat> heat, Plots<Plant> plants, Plots<TreeStand> stands,
                      Plots<Meadow> meadows, Query<const PlantFire> fires, Cache<HerbBlocks> herbs,
                      Spawner spawner);

Result<> follow_fires(Time time, Resource<const Almanac> almanac,
                      Resource<const Herbarium> herbarium, Resource<const Prunings> prunings,
                      Provided<Heat> heat, Plots<Plant> plants, Plots<TreeStand> stands,
                      Query<const PlantFire, const Fuel> fires, Changes changes);

}  // namespace orrery::detail
