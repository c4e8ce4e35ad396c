// Where units go: by their player's orders, and by themselves as they meet the enemy.
#include <orrery/game/owners.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/vision/fog.hpp>
#include <orrery/rules/commands.hpp>

#include "skirmish.hpp"

namespace skirmish {
namespace {

void take_orders(Time time, Commands<Order> given, Owners owners, Query<Unit, const Position> units,
                 Resource<const FogMap> fog, Resource<const Space> space, Resource<Match> match,
                 Emit<Command<March>> march) {
  for (const auto& [order, by] : given) {
    const int player = by;
    const Vec2 place = order.place;
    if (match->is_over || !owners.players().has(player) || !space->bounds().contains(place))
      continue;
    Entity quarry;
    for (const auto [entity, unit, at] : units) {
      if (unit.player != player && length(at.xy() - place) < specs_of(unit.model).width * 0.7F &&
          fog->sees(player, at.xy()))
        quarry = entity;
    }
    for (const Entity entity : order.units) {
      Unit* unit = units.get<Unit>(entity);
      if (unit == nullptr || !owners.owns(player, entity)) continue;
      unit->quarry = quarry;
      unit->resumes.reset();
      unit->obeys_until = time.tick + time.ticks_in(0.3F);
    }
    march({{.units = order.units, .place = place}, player});
    match->camps[player].ordered_to = place;
    match->camps[player].ordered_at = time.tick;
  }
}

/// A unit halts for an enemy who is ahead of it, so an order to fall back is never held up. One at
/// rest closes in on an enemy nearby, and then returns to its post.
void manoeuvre(Time time,
               Query<Unit, const Position, Optional<const TravelState>, With<Steering>> units,
               Lookup<const Position> positions, Emit<Command<GoTo>> go,
               Emit<Command<ComeToHalt>> halt) {
  constexpr float leash = 6;
  units.each([&](Entity entity, Unit& unit, const Position& at, const TravelState* travel) {
    if (time.tick < unit.obeys_until || (time.tick + entity.index) % 4 != 0) return;
    const bool moves = travel != nullptr && travel->goal != TravelState::Goal::none;
    const Vec2 post = unit.resumes.value_or(moves ? travel->place : at.xy());
    const Position* enemy = positions.get(unit.target);
    if (enemy == nullptr) {
      if (std::exchange(unit.resumes, std::nullopt)) go({{post, {}, 0.5F, entity}, unit.player});
      return;
    }
    const Vec2 way = enemy->xy() - at.xy();
    const float range = specs_of(unit.model).range;
    if (length(way) < range - 0.5F) {
      const bool passes = unit.quarry && unit.quarry != unit.target;
      if (!moves || (!unit.resumes && (passes || dot(way, post - at.xy()) < 0))) return;
      unit.resumes = post;
      halt({{entity}, unit.player});
    } else if (!moves && length(way) > range &&
               (length(enemy->xy() - post) < range + leash || dot(way, post - at.xy()) > 0)) {
      unit.resumes = post;
      go({{enemy->xy(), {}, range - 1, entity}, unit.player});
    }
  });
}

}  // namespace

System orders() { return {"orders", take_orders}; }
System manoeuvres() { return {"manoeuvres", manoeuvre}; }

}  // namespace skirmish
