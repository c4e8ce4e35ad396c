// The specimens of a World's components, for systems and for painters.
#pragma once

#include <orrery/contracts/placement.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/plugins/plants/woods.hpp>

namespace orrery::detail {

template <class Sown>
using Plots = Query<const Position, const Sown>;

Result<std::vector<Specimen>> woody_ones(const Plots<Plant>& plants, const Plots<TreeStand>& stands,
                                         const Herbarium& herbarium, double year);
std::vector<Canopy> canopies_of(std::span<const Specimen> trees, double year,
                                std::span<const LimbCut> cuts);
Result<> add_herbs(const Plots<Meadow>& meadows, const Herbarium& herbarium,
                   std::span<const Canopy> canopies, std::vector<Specimen>& into);

/// Of all that the meadows of that year follow from, but the species.
std::uint64_t undergrowth_key(const Plots<Plant>& plants, const Plots<TreeStand>& stands,
                              const Plots<Meadow>& meadows, const Herbarium& herbarium,
                              std::span<const LimbCut> cuts, double year);

}  // namespace orrery::detail
