// The Board's systems that run every tick.
#pragma once

#include <orrery/contracts/time.hpp>
#include <orrery/plugins/board/survey.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/space/detail/box_index.hpp>
#include <orrery/rules/facts.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail {

void equip_units(Query<Optional<const CellVisitor>, With<Mobility>, Without<Stance>> fresh,
                 Changes changes);

using BoardUnits = Query<Position, Stance, const Mobility, Optional<Traction>, Optional<Velocity>,
                         Optional<const Lagging>, Without<Dormant>>;
void confine_units(Time time, Survey survey, Resource<const CellMap> map, BoardUnits units,
                   Events<Teleported> teleports, Notice<FloorGone> floor_gone,
                   Tell<Stranded> stranded);

using Visitors = Query<CellVisitor, const Position, Optional<const Stance>,
                       Optional<const Mobility>, Without<Dormant>>;
void notice_visits(Resource<const CellMap> map, Visitors visitors, Lookup<const GridCell> cells,
                   Notice<LeftCell> left, Notice<EnteredCell> entered,
                   Notice<StandingOnCell> standing);

/// A resource: the pairs of units that touch, in order, each with the lower first.
struct UnitsTouching {
  struct Pair {
    Entity first;
    Entity second;

    friend auto operator<=>(const Pair&, const Pair&) = default;
  };
  std::vector<Pair> pairs;
};
struct BumpSearch {
  struct Unit {
    Entity entity;
    float radius;
    Storey storey;
  };
  std::vector<Unit> units;
  std::vector<Extent> extents;
  BoxIndex index;
};
void notice_bumps(Resource<const Space> space,
                  Query<const Position, const Stance, const Mobility, Without<Dormant>> units,
                  Resource<UnitsTouching> touching, Cache<BumpSearch> search,
                  Notice<Bumped> bumped);

/// A resource: the walls that the SolidTiles were last made from.
struct MirroredWalls {
  std::uint64_t stamp = 0;
};
/// So that Collision and Gravity feel the walls. It replaces the stage's SolidTiles.
void mirror_walls(Survey survey, Query<With<Collider>> colliders,
                  Resource<const MirroredWalls> mirrored, Changes changes);

}  // namespace orrery::detail
