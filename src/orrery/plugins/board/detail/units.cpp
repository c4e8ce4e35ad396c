#include <orrery/plugins/board/detail/systems.hpp>

namespace orrery::detail {

void equip_units(Query<Optional<const CellVisitor>, With<Mobility>, Without<Stance>> fresh,
                 Changes changes) {
  fresh.each([&](Entity entity, const CellVisitor* visitor) {
    changes.entity(entity).set(Stance{}, Traction{}, visitor != nullptr ? *visitor : CellVisitor{});
  });
}

void confine_units(Time time, Survey survey, Resource<const CellMap> map, BoardUnits units,
                   Events<Teleported> teleports, Notice<FloorGone> floor_gone,
                   Tell<Stranded> stranded) {
  for (const Teleported& teleport : teleports) {
    if (Stance* stance = units.get<Stance>(teleport.entity)) stance->placed = false;
  }
  units.each([&](Entity entity, Position& position, Stance& stance, const Mobility& mobility,
                 Traction* traction, Velocity* velocity, const Lagging* lagging) {
    const Vec2 moving = velocity != nullptr ? velocity->xy() : Vec2{};
    survey.follow(stance, position.xy(), moving * step_of(time.dt(), lagging), mobility);
    if (const Vec2 pushed = stance.place - position.xy(); velocity != nullptr && pushed != Vec2{}) {
      const Vec2 out = normalized(pushed);
      velocity->set_xy(moving - out * lesser(dot(moving, out), 0));
    }
    position = Position::at(stance.place, survey.height_of(stance, mobility));
    if (traction != nullptr) traction->speed = 1 / survey.slowness_for(stance, moving, mobility);

    const Int2 index = survey.grid().cell_at(stance.place);
    const SurveyedCell& cell = survey.at(index);
    const bool is_held = mobility.flies() || stance.deck || stance.lift > 0;
    const bool is_stranded = !is_held && !cell.admits(mobility.medium);
    if (std::exchange(stance.stranded, is_stranded) != is_stranded)
      is_stranded ? stranded(entity) : stranded.retract(entity);
    const bool supported = is_held || (cell.floor && !is_stranded);
    if (std::exchange(stance.supported, supported) && !supported)
      floor_gone.on_return({entity, map->cell(index)});
  });
}

void notice_visits(Resource<const CellMap> map, Visitors visitors, Lookup<const GridCell> cells,
                   Notice<LeftCell> left, Notice<EnteredCell> entered,
                   Notice<StandingOnCell> standing) {
  visitors.each([&](Entity entity, CellVisitor& visitor, const Position& position,
                    const Stance* stance, const Mobility* mobility) {
    const bool is_above = (stance != nullptr && (stance->deck || stance->lift > 0)) ||
                          (mobility != nullptr && mobility->flies());
    const Entity below = is_above ? Entity{} : map->cell_at(position.xy());
    const Entity now = cells.has(below) ? below : Entity{};
    const Entity before = std::exchange(visitor.cell, now);
    if (before && before != now) left({entity, before});
    if (now && before != now) entered({entity, now});
    if (now && standing.is_heeded()) standing({entity, now});
  });
}

void notice_bumps(Resource<const Space> space,
                  Query<const Position, const Stance, const Mobility, Without<Dormant>> units,
                  Resource<UnitsTouching> touching, Cache<BumpSearch> search,
                  Notice<Bumped> bumped) {
  if (!bumped.is_heeded()) return;
  // Times the two radii. They part further out than they meet, so that a jostle is one touch.
  constexpr float meeting = 1.03F;
  constexpr float parting = 1.2F;
  search->units.clear();
  search->extents.clear();
  units.each(
      [&](Entity entity, const Position& position, const Stance& stance, const Mobility& mobility) {
        const float radius = mobility.radius();
        search->units.push_back({entity, radius, {stance.deck, position.z, mobility.flies()}});
        search->extents.push_back({position.xy(), Vec2{radius, radius} * parting});
      });
  BoxIndex& index = search->index;
  index.build(search->extents, *space);
  const std::vector<UnitsTouching::Pair> before = std::exchange(touching->pairs, {});
  index.pairs(0, index.slots(), [&](std::span<const BoxPair> pairs) {
    for (const BoxPair near : pairs) {
      const BumpSearch::Unit& a = search->units[index.item(near.seeker)];
      const BumpSearch::Unit& b = search->units[index.item(near.other)];
      const UnitsTouching::Pair pair{std::min(a.entity, b.entity), std::max(a.entity, b.entity)};
      const float apart =
          length(space->offset(index.extent(near.seeker).center, index.extent(near.other).center));
      const float reach = a.radius + b.radius;
      if (apart > reach * parting || !a.storey.is_shared_with(b.storey)) continue;
      if (apart <= reach * meeting || std::ranges::binary_search(before, pair))
        touching->pairs.push_back(pair);
    }
    return true;
  });
  std::ranges::sort(touching->pairs);
  for (const UnitsTouching::Pair& pair : touching->pairs) {
    if (std::ranges::binary_search(before, pair)) continue;
    bumped({pair.first, pair.second});
    bumped({pair.second, pair.first});
  }
}

}  // namespace orrery::detail
