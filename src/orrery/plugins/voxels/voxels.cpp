#include <orrery/plugins/voxels/voxels.hpp>

#include <fmt/format.h>

#include <orrery/contracts/ground.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/plugins/voxels/detail/wreck.hpp>

namespace orrery {
namespace {

Result<> check_model(Entity entity, const VoxelModel& model) {
  const Result<> sound = model.check();
  if (sound) return {};
  return Error{sound.error().code,
               fmt::format("the VoxelModel of entity {}: {}", entity.index, sound.error().message)};
}

Result<> embody_models(
    Query<const VoxelModel, const Position, Optional<const Rotation>, Optional<const RigidBody>,
          Optional<const Scars>, Optional<const Fuel>, Without<VoxelState>>
        models,
    Changes changes, Emit<Inflow> inflows) {
  for (const auto [entity, model, at, rotation, body, scars, fuel] : models) {
    if (fuel != nullptr && fuel->water() > 0)
      inflows({at.xyz(), static_cast<float>(fuel->water()), true});
    ORRERY_TRY(check_model(entity, model));
    const auto none = [](std::size_t /*cell*/) { return std::pair<const FuelPatch*, int>(); };
    detail::embody(changes, entity, model, body != nullptr ? *body : RigidBody{.rolling = 0.03F},
                   detail::fuel_of(model, none), Axes(at, rotation));
    changes.set(entity, VoxelState{});
    changes.set(entity, SelfMoved{});
    if (scars == nullptr)
      changes.set(entity, Scars{.reach = length(model.bounds().size()) / 2, .most = 12});
  }
  return {};
}

bool is_struck(const Blow& blow, Entity entity, const VoxelModel& model, const Axes& axes) {
  if (!(blow.energy > 0 && length(blow.point) + length(blow.direction) < 1e9F)) return false;
  const bool is_blast = blow.kind == Blow::Kind::blast;
  if (!is_blast && blow.target) return blow.target == entity;
  const Vec3 own = axes.to_own(blow.point);
  const Bounds bounds = model.bounds();
  Vec3 outside;
  for (int axis = 0; axis < 3; ++axis)
    outside[axis] = greater(greater(bounds.min[axis] - own[axis], own[axis] - bounds.max[axis]), 0);
  return length(outside) < (is_blast ? blow.radius : model.voxel);
}

bool would_lie_flat(const VoxelModel& model, const RigidBody& body, const Immersion& immersion) {
  const Vec3 size = model.bounds().size();
  return immersion.share > 0.1F && !body.fixed && model.nails.empty() &&
         body.mass < Liquid::density * body.volume && size.z < 0.55F * lesser(size.x, size.y);
}

Result<> change_models(
    Time time, Events<Blow> blows,
    Query<VoxelState, const VoxelModel, const RigidBody, const Fuel, const Position, const Rotation,
          const Velocity, const Spin, const Immersion, Optional<const Joint>>
        models,
    Resource<Debris> debris, Spawner spawner, Emit<Inflow> inflows, Notice<Chipped> chipped,
    Notice<PieceCameOff> came_off, Notice<CrumbledAway> crumbled_away) {
  constexpr Tick eating_beat = 20;
  const ProfileZone zone("voxels.change");
  const detail::Wreckage wreckage{time, spawner, *debris, inflows, came_off, crumbled_away};
  for (const auto [entity, state, model, body, fuel, at, rotation, velocity, spin, immersion,
                   joint] : models) {
    state.tipping = approach(state.tipping, 0, time.dt() / 0.8F);
    const Axes axes(at, &rotation);
    const bool is_eaten = (time.tick + entity.index) % eating_beat == 0 &&
                          std::ranges::any_of(fuel.patches, [](const FuelPatch& one) {
                            return one.burnt > 0.45F && (one.alight || one.is_spent());
                          });
    const bool tips = state.tipping == 0 && would_lie_flat(model, body, immersion);
    std::vector<Blow> own;
    for (const Blow& blow : blows) {
      if (is_struck(blow, entity, model, axes)) own.push_back(blow);
    }
    if (own.empty() && !is_eaten && !tips) continue;
    ORRERY_TRY(check_model(entity, model));
    detail::Wreck wreck{entity,    model,           {}, body, fuel, axes, rotation, velocity.xyz(),
                        spin.rate, joint != nullptr};
    for (Blow& blow : own) {
      const Vec3 point = blow.point;
      if (!blow.target && blow.kind != Blow::Kind::blast)
        scar(spawner, entity, blow, axes.origin, rotation.turn, time);
      wreck.scatter_from = blow.point = axes.to_own(point);
      blow.direction = axes.turned_back(blow.direction);
      const std::size_t before = wreck.damage.lost.size();
      take_blow(wreck.model, blow, state.strain, hash_random(time.tick, entity.id()), wreck.damage);
      if (wreck.damage.changed)
        chipped.on_return({entity, blow.by, point,
                           static_cast<std::uint32_t>(wreck.damage.lost.size() - before)});
    }
    const std::size_t eaten = is_eaten ? detail::eat_voxels(wreck.model, fuel) : 0;
    debris->burnt += eaten;
    Random random = hash_random(time.tick, entity.id(), 1);
    for (std::size_t i = random.below(10); i < eaten; i += 10) {
      const Vec3 from = axes.to_world(random.within_bounds(model.bounds()));
      const Color ash = mix(rgb(0x282424), rgb(0x787070), random.unit());
      debris->crumbs.push_back({from, random.within_bounds({{-0.7F, -1, -0.7F}, {0.7F, 0, 0.7F}}),
                                ash, time.tick + time.ticks_in(300)});
    }
    if (wreck.damage.changed || eaten > 0) {
      wreckage.settle(wreck);
    } else if (tips) {
      lay_flat(wreck, spawner);
      state.tipping = 1;
    }
  }
  return {};
}

void move_crumbs(Time time, Resource<const Pull> pull, Provided<Ground> ground,
                 Provided<Liquid> liquid, Resource<Debris> debris) {
  std::vector<Crumb>& all = debris->crumbs;
  if (all.size() > Debris::most_crumbs) all.erase(all.begin(), all.end() - Debris::most_crumbs);
  for (Crumb& crumb : all) {
    if (crumb.velocity == Vec3{}) continue;
    crumb.velocity += pull->acceleration * time.dt();
    crumb.velocity.z = ground->kept_within(crumb.at.z, crumb.velocity.z, time.dt());
    crumb.at += crumb.velocity * time.dt();
    const std::optional<LiquidColumn> water = liquid->at(crumb.at);
    if (water && crumb.at.y < water->level) crumb.until = 0;
    const float floor = ground->side_height({crumb.at.x, crumb.at.z});
    if (crumb.at.y > floor) continue;
    crumb.at.y = floor;
    crumb.velocity = crumb.velocity.y < -2 ? crumb.velocity * Vec3{0.5F, -0.3F, 0.5F} : Vec3{};
  }
  std::erase_if(all, [&](const Crumb& crumb) { return crumb.until <= time.tick; });
}

}  // namespace

void Voxels::install(Setup& setup) {
  setup.kinds().supply<VoxelModel>(Position{});
  setup.on_entry({"embody the first models", embody_models});
  setup.add(during(Phase::pre_update, System("embody models", embody_models)));
  setup.add(during(Phase::post_update, System("change models", change_models)));
  setup.add(during(Phase::post_update, System("move crumbs", move_crumbs)));
}

}  // namespace orrery
