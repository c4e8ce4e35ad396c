// Plants as Fuel.
#pragma once

#include <orrery/contracts/fuel.hpp>
#include <orrery/plugins/plants/growth.hpp>

namespace orrery {

/// The places of a plant's substances in its Fuel.
inline constexpr std::uint8_t stem_fuel = 0;
inline constexpr std::uint8_t leaf_fuel = 1;

/// A woody plant's, in its shape's own metres. Only the outside of a thick limb is fuel. A patch
/// that `earlier` had too keeps its state. `leaves` is as a PlantSeason gives it.
Fuel fuel_of(const Species& species, const PlantShape& shape, float leaves,
             const Fuel* earlier = nullptr);

/// By which the patch of a plant of the undergrowth is known.
std::uint32_t herb_tag(Vec3 foot);

}  // namespace orrery
