// Navigation's systems, in the order in which they run, and the state that they share.
#pragma once

#include <orrery/contracts/side.hpp>
#include <orrery/game/players.hpp>
#include <orrery/plugins/board/holders.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/navigation/paths.hpp>
#include <orrery/plugins/travel/detail/legs.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery::detail {

/// The entity of those units of one March that can go the same ways.
struct MarchingParty {
  Vec2 center;
  Mobility unit;
  bool flows = false;
  std::optional<Vec2> out_of_reach;  ///< its goal, if it is going only as near as it can
  List<float> left;                  ///< its flow field, once a member has needed it
  std::uint64_t stamp = 0;
  Tick flooded = 0;
};

/// A resource.
struct SearchDebt {
  std::int64_t nodes = 0;  ///< looked at, and not yet paid for
};

System marching_system();
System resuming_system();

void disband_parties(Time time, Query<With<MarchingParty>> parties, Query<const TravelState> states,
                     Changes changes);

using Navigators =
    Query<Journey, TravelState, Stance, const Mobility, const Position, Without<Dormant>>;
using Bystanders =
    Query<const Position, const Mobility, Optional<const Velocity>, Optional<const Manners>,
          Optional<const Stranded>, Optional<const Journey>>;
void plan_routes(Time time, Paths paths, Resource<const NavigationSettings> settings,
                 Resource<SearchDebt> debt, Navigators navigators, Bystanders bystanders,
                 Lookup<const Position> positions, Query<const MarchingParty> parties,
                 Changes changes, Tell<NoWay> no_way, Notice<Rerouted> rerouted);

System crowd_system(const RightOfWay& right_of_way);

}  // namespace orrery::detail
