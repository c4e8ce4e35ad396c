// The Water's systems, in their order.
#pragma once

#include <orrery/contracts/air.hpp>
#include <orrery/contracts/blow.hpp>
#include <orrery/contracts/fuel.hpp>
#include <orrery/plugins/decals/decals.hpp>
#include <orrery/plugins/gravity/footing.hpp>
#include <orrery/plugins/water/detail/basins.hpp>
#include <orrery/plugins/water/detail/flow.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail {

/// The Land has not dug this Pond yet.
struct PondAwaited {
  Tick since = 0;
};

Result<> fill_ponds(
    Time time, Resource<const WaterSettings> settings, Provided<Ground> ground,
    Query<const Pond, const Position, Optional<const PondAwaited>, Without<PondFilled>> ponds,
    Resource<GroundWater> water, Changes changes);
Result<> fill_tubs(Resource<const WaterSettings> settings, Provided<Ground> ground,
                   Query<const Tub, Optional<const Scars>, Without<TubWater>> tubs,
                   Resource<GroundWater> water, Changes changes);

/// Spouts, pouring, and what comes down or strikes the surface.
Result<> feed_water(Time time, Provided<Ground> ground, Commands<Pour> pours,
                    Query<const Spout, const Position> spouts, Events<Inflow> inflows,
                    Events<Splash> splashes, Events<Blow> blows, Resource<GroundWater> water,
                    Basins::Tubs tubs, Notice<Spill> spills);
void run_water(Time time, Resource<const WaterSettings> settings, Resource<const Pull> pull,
               Provided<Ground> ground, Provided<Air> air, Resource<GroundWater> water,
               Basins::Tubs tubs, Query<const Immersion, const Position> immersed,
               Cache<WaterFlow> flow, Notice<Spill> spills, Notice<TubSpilt> spilt);
void wet_fuel(Time time, Resource<const WaterSettings> settings, Provided<Air> air,
              Resource<GroundWater> water, Basins::Tubs tubs,
              Query<Fuel, const Position, Optional<const Rotation>> things, Notice<GotWet> wetted);

}  // namespace orrery::detail
