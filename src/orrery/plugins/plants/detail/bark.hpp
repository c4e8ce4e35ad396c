// The marks that Blows leave on standing plants.
#pragma once

#include <orrery/plugins/plants/detail/plots.hpp>
#include <orrery/plugins/plants/plants.hpp>

namespace orrery::detail {

Result<> scar_bark(Time time, Resource<const Almanac> almanac, Resource<const Herbarium> herbarium,
                   Resource<const Prunings> prunings, Events<Blow> blows, Plots<Plant> plants,
                   Plots<TreeStand> stands, Resource<BarkScars> bark);

}  // namespace orrery::detail
