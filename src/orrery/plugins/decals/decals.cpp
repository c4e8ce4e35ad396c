#include <orrery/plugins/decals/decals.hpp>

#include <orrery/contracts/blow.hpp>
#include <orrery/contracts/ground.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/core/random.hpp>

namespace orrery {
namespace {

Decal decal_of(const Blow& blow) {
  const float force = square_root(square_root(clamp_number(blow.energy, 0, 1e6F)));
  switch (blow.kind) {
    case Blow::Kind::shot: return {Decal::Kind::hole, {}, 0.06F + 0.02F * force};
    case Blow::Kind::cut: return {Decal::Kind::cut, {}, 0.15F + 0.07F * force};
    case Blow::Kind::blast:
      return {Decal::Kind::burn, {}, 0.6F * clamp_number(blow.radius, 0.1F, 100)};
    default: return {Decal::Kind::dent, {}, 0.05F + 0.04F * force};
  }
}

void add_decal(Scars& scars, Entity entity, const Blow& blow, Vec3 at, Quat back, Time time) {
  Blow own = blow;
  own.point = back * (blow.point - at);
  own.direction = back * blow.direction;
  scars.add(Decal::of(own, time, hash_random(entity.id(), scars.decals.size()).state));
}

void leave_marks(Time time, Events<Blow> blows,
                 Query<const Position, const Scars, Optional<const Rotation>> scarred,
                 Lookup<Scars> lists) {
  struct Marked {
    Entity entity;
    Vec3 at;
    Quat back;
    float reach;
  };
  const auto is_gone = [&](const Decal& decal) { return decal.opacity(time) <= 0; };
  std::vector<Marked> all;
  scarred.each([&](Entity entity, const Position& at, const Scars& scars, const Rotation* turn) {
    if (!blows.empty() || std::ranges::any_of(scars.decals, is_gone))
      all.push_back(
          {entity, at.xyz(), turn != nullptr ? inverse(turn->turn) : Quat{}, scars.reach});
  });
  for (const auto& [entity, at, back, reach] : all) {
    Scars& scars = *lists.get(entity);
    std::erase_if(scars.decals, is_gone);
    for (const Blow& blow : blows) {
      const float apart = length(blow.point - at);
      if (blow.kind == Blow::Kind::blast ? !(apart <= blow.radius + reach)
                                         : blow.target != entity || !(apart < 1e9F))
        continue;
      add_decal(scars, entity, blow, at, back, time);
    }
  }
}

void scar_the_ground(Time time, Provided<Ground> ground, Events<Blow> blows,
                     Resource<const GroundScars> kept, Changes changes) {
  if (!ground->is_bare() && ground->side_step() == 0) return;
  const auto is_gone = [&](const Decal& decal) { return decal.opacity(time) <= 0; };
  if (blows.empty() && std::ranges::none_of(kept->scars.decals, is_gone)) return;
  GroundScars marked = *kept;
  std::size_t changed = std::erase_if(marked.scars.decals, is_gone);
  for (Blow blow : blows) {
    if (blow.target || !(length(blow.point) < 1e6F && blow.energy > 0)) continue;
    const float height = ground->side_height({blow.point.x, blow.point.z});
    const float above = magnitude(blow.point.y - height);
    const bool is_blast = blow.kind == Blow::Kind::blast;
    if (!(above < (is_blast ? blow.radius : 0.2F))) continue;
    if (is_blast) blow.radius = square_root(blow.radius * blow.radius - above * above);
    blow.point.y = height;
    marked.scars.add(Decal::of(blow, time, ++changed));
  }
  if (changed > 0) changes.set_resource(std::move(marked));
}

}  // namespace

void scar(const Changes& changes, Entity entity, const Blow& blow, Vec3 at, Quat turn, Time time) {
  changes.edit<Scars>(
      entity, [=](Scars& scars) { add_decal(scars, entity, blow, at, inverse(turn), time); });
}

Decal Decal::of(const Blow& blow, Time time, std::uint64_t salt) {
  Decal decal = decal_of(blow);
  decal.at = blow.point;
  decal.angle = wrap_angle(angle_of(blow.direction.xy()));
  decal.seed = static_cast<std::uint32_t>(hash_random(time.tick, salt).bits());
  decal.made = time.tick;
  return decal;
}

void Scars::add(Decal decal) {
  decal.lasts = lasts;
  decals.push_back(decal);
  if (decals.size() > most) decals.erase(decals.begin(), decals.end() - most);
}

float Decal::opacity(Time time) const {
  if (!(lasts > 0) || time.tick <= made) return 1;
  return clamp(3 - 3 * static_cast<float>(time.tick - made) * time.dt() / lasts, 0, 1);
}

void Decals::install(Setup& setup) {
  setup.kinds().supply<Scars>(Position{});
  setup.add(during(Phase::post_update, System("leave marks", leave_marks)));
  setup.add(during(Phase::post_update, System("scar the ground", scar_the_ground)));
}

}  // namespace orrery
