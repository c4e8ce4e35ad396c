// The Fire's systems, in their order.
#pragma once

#include <orrery/contracts/air.hpp>
#include <orrery/contracts/blow.hpp>
#include <orrery/contracts/liquid.hpp>
#include <orrery/plugins/fire/fire.hpp>
#include <orrery/plugins/space/detail/box_index.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail {

/// Each system fills it anew.
struct FlameIndex {
  std::vector<Extent> extents;
  BoxIndex boxes;
};

using FuelThings = Query<const Fuel, const Position, Optional<const Rotation>>;

Result<> burn_fuel(Time time, Resource<const FireSettings> settings, Provided<Air> air,
                   Resource<Blazes> blazes, FuelThings things, Lookup<Fuel> fuels,
                   Cache<FlameIndex> index, Emit<Fume> fumes, Notice<CaughtFire> caught,
                   Notice<FireWentOut> went_out, Notice<BurntUp> burnt_up);

Result<> gather_blazes(Time time, Resource<const FireSettings> settings, Provided<Air> air,
                       Provided<Liquid> liquid, Commands<Kindle> orders, Events<Blow> blows,
                       FuelThings things,
                       Query<Burner, const Position, Optional<const Rotation>> burners,
                       Resource<Blazes> blazes, Cache<FlameIndex> index, Emit<Fume> fumes);

}  // namespace orrery::detail
