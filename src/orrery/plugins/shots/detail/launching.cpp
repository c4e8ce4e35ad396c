#include <orrery/core/random.hpp>
#include <orrery/game/owners.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/plugins/shots/detail/systems.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {

float ArmsState::Hand::strength(const Launcher& weapon, Time time) const {
  if (!winding || !(weapon.wind_up > 0)) return 1;
  return lesser(static_cast<float>(time.tick - *winding) * time.dt() / weapon.wind_up, 1);
}

namespace detail {
namespace {

using Shooters =
    Query<ArmsState, const Arms, const Position, Optional<const Rotation>, Without<Dormant>>;

struct Launch {
  /// `aim_height` is that of the target's Box, or 0.
  void operator()(Entity entity, std::size_t index, std::optional<Vec3> aim,
                  float aim_height = 0) const {
    const auto [same, state, arms, position, rotation] = *shooters.get(entity);
    const Launcher& weapon = arms.weapons[index];
    ArmsState::Hand& hand = state.hands[index];
    const float speed = mix(weapon.min_speed, weapon.speed, hand.strength(weapon, time));
    if (time.tick < hand.ready) return;
    const bool was_wound = std::exchange(hand.winding, std::nullopt).has_value();
    hand.ready = time.tick + std::max<Tick>(time.ticks_in(weapon.reload), 1);

    const Vec2 off = aim ? space->offset(position.xy(), aim->xy()) : Vec2{};
    const float range = length(off);
    const bool is_aimed = range > 0 && range < 1e15F;
    Vec2 way = is_aimed ? off / range : rotation != nullptr ? rotation->facing() : Vec2{1, 0};
    if (weapon.spread > 0)
      way = rotated(
          way,
          hash_random(seed, time.tick, entity.id(), index).between(-weapon.spread, weapon.spread));
    // It keeps its muzzle's height, unless it would then pass over the target.
    const float dip = aim_height > 0 ? greater(weapon.height - 0.4F * aim_height, 0) : 0;
    const float pitch = weapon.pitch == 0 && is_aimed
                            ? orrery::atan2(aim->z - dip - position.z, range)
                            : weapon.pitch;
    const Vec2 slant = direction(pitch) * speed;
    ProjectileState flight{entity};
    if (is_aimed && !was_wound && weapon.pitch > 0)
      flight.aim = to_vec3(position.xy() + off, aim->z);
    // From the shooter's middle, since a muzzle could be on the far side of a thin wall.
    const Entity shot =
        spawns.spawn(weapon.kind, Position::at(position.xy(), position.z + weapon.height))
            .set(Velocity::of(way * slant.x, slant.y), flight);
    fired.on_return({entity, shot});
  }

  Time time;
  std::uint64_t seed;
  const Space* space;
  Shooters shooters;
  KindSpawner spawns;
  Notice<ShotFired> fired;
};

void take_aim(Time time, Resource<const Seed> seed, Resource<const Space> space,
              Provided<Ground> ground, Commands<WindUp> windings, Commands<Shoot> shots,
              Owners owners, Service<const Bindings> bindings, Shooters shooters,
              Lookup<const Position> positions, Lookup<const Box> boxes, KindSpawner spawns,
              Notice<ShotFired> fired) {
  const Launch launch{time, seed->value, &*space, shooters, spawns, fired};
  std::vector<std::pair<Entity, std::size_t>> triggered;
  shooters.each(
      [&](Entity entity, ArmsState& state, const Arms& arms, const Position&, const Rotation*) {
        state.hands.resize(arms.weapons.size());
        for (std::size_t i = 0; i < arms.weapons.size(); ++i) {
          const Launcher& weapon = arms.weapons[i];
          ArmsState::Hand& hand = state.hands[i];
          if (!weapon.action) continue;
          const auto bound = std::ranges::find_if(
              bindings->all, [&](const Binding& one) { return weapon.action.spells(one.action); });
          // Asking for one that is not bound stops the game with the nearest name.
          const bool held = owners.actions_of(entity).held(
              bound != bindings->all.end() ? bound->action
                                           : likely_text(weapon.action, bindings->actions()));
          const bool was_held = std::exchange(hand.by_hand, held);
          if (weapon.wind_up > 0 && held && !hand.winding && time.tick >= hand.ready)
            hand.winding = time.tick;
          if (weapon.wind_up > 0 ? was_held && !held && hand.winding : held)
            triggered.emplace_back(entity, i);
        }
      });
  for (const auto& [entity, index] : triggered) launch(entity, index, std::nullopt);

  const auto index_of = [&](Entity entity, Name name, int player) -> std::optional<std::size_t> {
    const Arms* arms = shooters.get<Arms>(entity);
    if (arms == nullptr || !owners.may_command(player, entity)) return std::nullopt;
    const auto found =
        name ? std::ranges::find(arms->weapons, name, &Launcher::name) : arms->weapons.begin();
    return found != arms->weapons.end() ? std::optional<std::size_t>(found - arms->weapons.begin())
                                        : std::nullopt;
  };
  for (const auto& [winding, player] : windings) {
    const auto index = index_of(winding.entity, winding.weapon, player);
    if (!index) continue;
    ArmsState::Hand& hand = shooters.get<ArmsState>(winding.entity)->hands[*index];
    if (!hand.winding && time.tick >= hand.ready) hand.winding = time.tick;
  }
  for (const auto& [shot, player] : shots) {
    const auto index = index_of(shot.entity, shot.weapon, player);
    const Position* target = positions.get(shot.target);
    if (!index || (shot.target && target == nullptr)) continue;
    const Box* box = boxes.get(shot.target);
    launch(shot.entity, *index,
           target != nullptr ? std::optional(target->xyz())
           : shot.place      ? std::optional(to_vec3(*shot.place, ground->height(*shot.place)))
                             : std::nullopt,
           box != nullptr ? box->height : 0);
  }
}

}  // namespace

System launching_system() { return {"launching", take_aim}; }

}  // namespace detail
}  // namespace orrery
