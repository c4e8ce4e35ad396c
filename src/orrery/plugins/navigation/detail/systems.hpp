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
  List<float> left;  ///< its flow field, once a member has needed it
  std::uint64_t stamp = 0;
  Tick flooded = 0;
};

/// A resource.
struct SearchDebt {
  std::int64_t nodes = 0;  ///< looked at, and not yet paid for
};

void take_marches(Commands<March> marches, Paths paths, Resource<const NavigationSettings> settings,
                  Resource<const Players> players,
                  Query<const Position, const Mobility, Optional<const OwnedBy>,
                        Optional<const OnSide>, Optional<const TravelState>>
                      units,
                  Lookup<const Position> positions, Lookup<const Velocity> velocities,
                  Holders holders, Spawner spawner, Emit<Command<GoTo>> orders);

void disband_parties(Time time, Query<With<MarchingParty>> parties, Query<const TravelState> states,
                     Changes changes);

using Navigators =
    Query<Journey, TravelState, Stance, const Mobility, const Position, Without<Dormant>>;
void plan_routes(Time time, Paths paths, Resource<const NavigationSettings> settings,
                 Resource<SearchDebt> debt, Navigators navigators, Lookup<const Position> positions,
                 Query<const MarchingParty> parties, Changes changes, Tell<NoWay> no_way,
                 Notice<Rerouted> rerouted);

System crowd_system(const RightOfWay& right_of_way);

}  // namespace orrery::detail
