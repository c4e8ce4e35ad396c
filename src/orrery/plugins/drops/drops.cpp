#include <orrery/plugins/drops/drops.hpp>

#include <orrery/contracts/fuel.hpp>
#include <orrery/contracts/ground.hpp>
#include <orrery/contracts/liquid.hpp>
#include <orrery/core/random.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace {

float radius_of_drop(float litres, const DropSettings& settings) {
  constexpr float packing = 0.84F;  // of discs in a heap
  return greater(square_root(litres * packing / (1000 * pi * settings.depth)), 0.008F);
}

Result<> make_drops(Time time, Resource<const DropSettings> settings, Events<Spill> spills,
                    Query<With<WaterDrop>> drops, Spawner spawner, Emit<Inflow> inflows) {
  ORRERY_TRY(settings->check());
  std::size_t count = drops.count();
  Random random = hash_random(time.tick);
  for (const Spill& spill : spills) {
    if (!(length(spill.point) + length(spill.velocity) < 1e7F && spill.litres < 1e9F)) continue;
    const float spacing = 1.15F * radius_of_drop(settings->litres, *settings);
    const Vec2 jitter = random.in_disc(spacing);
    float left = spill.litres;
    for (int i = 0; left > 0 && count < settings->most; ++i, ++count) {
      // Of two sizes they would set like a crystal.
      const float litres = lesser(left, settings->litres * random.between(0.55F, 1));
      left -= litres;
      // As a sunflower's seeds, so that many start out apart.
      const Vec2 off =
          direction(2.4F * static_cast<float>(i)) * (spacing * square_root(static_cast<float>(i)));
      const Vec3 velocity = spill.velocity + to_vec3(random.in_disc(0.15F));
      spawner.spawn(WaterDrop{litres, time.tick},
                    Position::at(spill.point.xy() + off + jitter, spill.point.z), Rotation{},
                    Velocity::of(velocity.xy(), velocity.z), Spin{}, Repose{}, Immersion{},
                    SelfMoved{},
                    RigidBody{.outline = {Convex::circle(radius_of_drop(litres, *settings))},
                              .friction = 0,
                              .depth = settings->depth,
                              .drag = 0.3F,
                              .upright = true,
                              .quiet = true,
                              .mass = greater(litres, 0.05F)});
    }
    if (left > 0) inflows({spill.point, left, true});
  }
  return {};
}

void wet_with_drops(Resource<const DropSettings> settings, Query<WaterDrop, const Position> drops,
                    Query<const Fuel, const Position, Optional<const Rotation>> things,
                    Lookup<Fuel> fuels) {
  if (drops.empty() || things.empty()) return;
  struct Near {
    Vec3 at;
    Entity entity;
    WaterDrop* drop;
  };
  std::vector<Near> all;
  drops.each([&](Entity entity, WaterDrop& drop, const Position& at) {
    if (length(at.xyz()) < 1e9F) all.push_back({at.xyz(), entity, &drop});
  });
  std::ranges::sort(all, {}, [](const Near& one) { return std::pair(one.at.x, one.entity); });
  // A drop's water also spatters, and runs down through what is below it.
  const float own = radius_of_drop(settings->litres, *settings) + 0.2F;
  constexpr float trickle = 1.3F;
  things.each([&](Entity entity, const Fuel& fuel, const Position& at, const Rotation* rotation) {
    const Axes axes(at, rotation);
    for (std::size_t i = 0; i < fuel.patches.size(); ++i) {
      const FuelPatch& patch = fuel.patches[i];
      const Vec3 point = axes.to_world(patch.at);
      const float reach = patch.radius + own;
      auto near = std::ranges::lower_bound(all, point.x - reach, {},
                                           [](const Near& one) { return one.at.x; });
      for (; near != all.end() && near->at.x < point.x + reach; ++near) {
        const float given = lesser(patch.most_water() - patch.water, near->drop->litres);
        if (given <= 0 || patch.is_spent() || near->at.y < point.y - reach ||
            near->at.y > point.y + reach + trickle ||
            magnitude(near->at.z - point.z) > reach + settings->depth)
          continue;
        near->drop->litres -= given;
        fuels.get(entity)->patches[i].water += given;
      }
    }
  });
}

void land_drops(Time time, Resource<const DropSettings> settings, Provided<Ground> ground,
                Provided<Liquid> liquid, Query<const WaterDrop, const Position> drops,
                Changes changes, Emit<Inflow> inflows, Notice<DropLanded> landed) {
  const float reach = radius_of_drop(settings->litres, *settings) + 0.02F;
  drops.each([&](Entity entity, const WaterDrop& drop, const Position& at) {
    const std::optional<LiquidColumn> below = liquid->at(at.xyz());
    const float floor = below ? below->level : ground->side_height({at.x, at.z});
    if (at.y - reach > floor && drop.litres > 0 &&
        time.tick - drop.made < time.ticks_in(settings->lasts))
      return;
    changes.despawn(entity);
    if (!(drop.litres > 0)) return;
    const Vec3 point{at.x, greater(at.y, floor), at.z};
    inflows({point, drop.litres, true});
    landed.on_return({point, drop.litres});
  });
}

}  // namespace

Result<> DropSettings::check() const {
  if (litres >= 1e-3F && litres <= 1e4F && depth >= 0.01F && depth <= 100 && lasts >= 0 &&
      most <= 100'000)
    return {};
  return Error{ErrorCode::malformed,
               "DropSettings: give `litres` from 0.001 to 10,000, a `depth` from 0.01 to 100, "
               "`lasts` from 0, and `most` up to 100,000."};
}

void Drops::install(Setup& setup) {
  if (const Result<> sound = settings_.check(); !sound) setup.mistakes().add(sound.error());
  setup.world().set_resource(settings_);
  setup.add(during(Phase::pre_update, System("wet with drops", wet_with_drops)));
  setup.add(during(Phase::pre_update, System("land drops", land_drops)));
  setup.add(during(Phase::post_update, System("make drops", make_drops)));
}

}  // namespace orrery
