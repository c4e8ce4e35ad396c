// Choosing targets, firing, damage, and the end of the match.
#include <orrery/contracts/ground.hpp>
#include <orrery/contracts/provided.hpp>
#include <orrery/game/cue.hpp>
#include <orrery/plugins/motion/velocity.hpp>
#include <orrery/plugins/particles/particles.hpp>
#include <orrery/plugins/shots/shots.hpp>
#include <orrery/plugins/vision/fog.hpp>
#include <orrery/rules/commands.hpp>

#include "skirmish.hpp"

namespace skirmish {
namespace {

constexpr float blast_radius = 1.3F;
constexpr float least_lob = 4;  ///< metres within which a mortar cannot fire

using Gunners = Query<Unit, const Position, const ArmsState, Optional<const Velocity>>;

/// Of those that its side sees and no wall shields: its quarry if that is in range, or the nearest.
Entity choose_target(const Unit& unit, Vec2 from, const Gunners& all, const FogMap& fog,
                     const Ground& ground) {
  const float range = specs_of(unit.model).range;
  Entity best;
  float nearest = range + 3;
  all.each(
      [&](Entity entity, const Unit& other, const Position& at, const ArmsState&, const Velocity*) {
        if (other.player == unit.player) return;
        const float distance = length(at.xy() - from);
        const float rank = entity == unit.quarry && distance < range ? 0 : distance;
        if (rank >= nearest || !fog.sees(unit.player, at.xy())) return;
        if (unit.model == Model::mortar
                ? distance < least_lob
                : ground.ray(to_vec3(from, 1), to_vec3(at.xy(), 1), {}).has_value())
          return;
        best = entity;
        nearest = rank;
      });
  return best;
}

void fire(Time time, Gunners all, Resource<const FogMap> fog, Resource<const Match> match,
          Provided<Ground> ground, Emit<Command<Shoot>> shoot, Cue<Noise> noise) {
  all.each([&](Entity entity, Unit& unit, const Position& at, const ArmsState& arms,
               const Velocity* velocity) {
    if (!all.contains(unit.quarry)) unit.quarry = {};
    if ((time.tick + entity.index) % 4 == 0)
      unit.target = match->is_over ? Entity{} : choose_target(unit, at.xy(), all, *fog, *ground);
    const Specs& specs = specs_of(unit.model);
    const Vec2 pace = velocity != nullptr ? velocity->xy() : Vec2{};
    const bool moves = length(pace) > specs.speed / 2;
    const Position* enemy = all.get<Position>(unit.target);
    if (enemy == nullptr && !moves) return;
    const Vec2 way = enemy != nullptr ? enemy->xy() - at.xy() : pace;
    const float off = wrap_angle(angle_of(way) - unit.turret);
    unit.turret = wrap_angle(unit.turret + approach(0, off, 7 * time.dt()));

    const bool lobs = unit.model == Model::mortar;
    if (enemy == nullptr || length(way) > specs.range || magnitude(off) > 0.3F ||
        arms.hands.empty() || time.tick < arms.hands[0].ready || (lobs && moves))
      return;
    // A mortar does not lead its target, so what keeps moving gets away.
    const Velocity* flight = lobs ? nullptr : all.get<Velocity>(unit.target);
    const Vec2 lead = flight != nullptr ? flight->xy() * (length(way) / specs.shot_speed) : Vec2{};
    shoot({{.place = enemy->xy() + lead, .entity = entity}, unit.player});
    noise({unit.model == Model::buggy ? Noise::Of::gun : Noise::Of::cannon, at.xy()}, entity);
  });
}

void strike(Time time, Events<ShotHit> hits,
            Query<Round, const Position, const ProjectileState> rounds,
            Query<Unit, const Position> units, Changes changes, Emit<Command<Burst>> burst,
            Cue<Noise> noise) {
  const auto hurt = [&](Unit& unit, const Round& round) {
    unit.health -= specs_of(round.from).damage - specs_of(unit.model).armour;
    unit.flashes_until = time.tick + 3;
  };
  for (const ShotHit& hit : hits) {
    const Round* round = rounds.get<Round>(hit.entity);
    Unit* unit = units.get<Unit>(hit.other);
    if (round != nullptr && unit != nullptr) hurt(*unit, *round);
  }
  rounds.each([&](Entity entity, Round& round, const Position& at, const ProjectileState& state) {
    round.seconds_left -= time.dt();
    if (state.rests || round.seconds_left <= 0) changes.despawn(entity);
    if (!state.rests) return;
    const bool explodes = round.from == Model::mortar;
    burst({{explodes ? Name("blast") : Name("sparks"), to_vec3(at.xy(), 3)}});
    if (!explodes) return;
    noise({Noise::Of::blast, at.xy()}, entity);
    units.each([&](Unit& unit, const Position& place) {
      const float reach = blast_radius + specs_of(unit.model).width / 4;
      if (unit.player != round.player && length(place.xy() - at.xy()) < reach) hurt(unit, round);
    });
  });
}

void count_losses(Time time, Query<const Unit, const Position> units, Query<Wreck> wrecks,
                  Resource<Match> match, Spawner spawner, Emit<Command<Burst>> burst,
                  Cue<Noise> noise) {
  wrecks.each([&](Entity entity, Wreck& wreck) {
    wreck.seconds_left -= time.dt();
    if (wreck.seconds_left <= 0) spawner.despawn(entity);
  });
  if (match->is_over) return;
  units.each([&](Entity entity, const Unit& unit, const Position& at) {
    if (unit.health > 0) return;
    const bool is_base = unit.model == Model::base;
    spawner.despawn(entity);
    spawner.spawn(Wreck{specs_of(unit.model).width}, at);
    burst({{is_base ? Name("ruin") : Name("blast"), to_vec3(at.xy(), 3)}});
    noise({Noise::Of::blast, at.xy()}, entity);
    if (is_base) {
      match->winner = std::exchange(match->is_over, true) ? nobody : 1 - unit.player;
    } else {
      ++match->camps[unit.player].losses;
    }
  });
}

}  // namespace

void define_particles(ParticleStyles& styles) {
  styles.add("sparks", {.count = 5,
                        .life = {0.1F, 0.3F},
                        .speed = {1, 5},
                        .sizes = {0.14F, 0.04F},
                        .colors = {rgb(0xfff4c0), rgba(0xff903040)}});
  ParticleStyle flames{
      .count = 22,
      .life = {0.35F, 0.9F},
      .speed = {0.5F, 6.5F},
      .drag = 4.5F,
      .images = {"puff"},
      .sizes = {0.5F, 1, 1.2F},
      .scale = {0.5F, 1},
      .colors = {rgb(0xfff8d0), rgb(0xff9a30), rgba(0x504038a0), rgba(0x38343800)}};
  styles.add("blast", flames);
  flames.count = 200;
  flames.life = {0.8F, 3};
  flames.speed = {1, 24};
  flames.scale = {1, 2};
  styles.add("ruin", flames);
}

System gunnery() { return {"gunnery", fire}; }
System impacts() { return {"impacts", strike}; }
System losses() { return {"losses", count_losses}; }

}  // namespace skirmish
