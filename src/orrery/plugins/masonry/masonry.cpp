#include <orrery/plugins/masonry/masonry.hpp>

#include <orrery/contracts/fume.hpp>
#include <orrery/core/random.hpp>
#include <orrery/plugins/decals/decals.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace {

Fume dust_of(const StoneWall& wall, Vec3 point, float radius, Random random) {
  return {Fume::Kind::dust, point, radius, mix(wall.color, rgb(0xe0d4b8), 0.5F).faded(0.5F),
          random.within_bounds({{-2, 0, 0}, {2, 1.2F, 2}})};
}

void fit_wall(const Changes& changes, Entity entity, const StoneWall& wall, WallDamage damage,
              float age) {
  RigidBody body{
      .outline = {}, .fixed = true, .friction = wall.substance.friction, .depth = wall.size.z};
  for (const Rect& run : standing_runs(stones_of(wall), damage, age))
    body.outline.push_back(Convex::box(run.size(), run.center()));
  damage.fitted_age = age;
  changes.set(entity, std::move(body));
  changes.set(entity, std::move(damage));
}

/// In steps, so that a wall is not laid anew in each tick.
float age_of(const StoneWall& wall, const Almanac& almanac, Time time) {
  return static_cast<float>(static_cast<int>(wall.age_in(year_of(almanac.now(time))) * 256)) / 256;
}

Result<> age_walls(Time time, Resource<const Almanac> almanac,
                   Query<const StoneWall, Optional<const WallDamage>, Optional<const Scars>> walls,
                   Changes changes) {
  for (const auto [entity, wall, damage, scars] : walls) {
    ORRERY_TRY(wall.check());
    const float age = age_of(wall, *almanac, time);
    if (damage != nullptr && damage->fitted_age == age) continue;
    fit_wall(changes, entity, wall, damage != nullptr ? *damage : WallDamage{}, age);
    if (scars == nullptr) changes.set(entity, Scars{.reach = length(wall.size)});
  }
  return {};
}

void batter_walls(Time time, Resource<const Pull> pull, Provided<Ground> ground, Events<Blow> blows,
                  Query<const StoneWall, const WallDamage, const Position> walls, Changes changes,
                  Emit<Fume> fumes, Notice<StonesLoosened> loosened) {
  if (blows.empty()) return;
  walls.each([&](Entity entity, const StoneWall& wall, const WallDamage& before,
                 const Position& at) {
    std::vector<Blow> own;
    for (const Blow& blow : blows) {
      const float reach =
          length(wall.size) + (blow.kind == Blow::Kind::blast ? blow.radius + 8 : 0);
      if (blow.by != entity && (!blow.target || blow.target == entity) &&
          length(blow.point - at.xyz()) < reach)
        own.push_back(blow);
    }
    if (own.empty() || !wall.check()) return;
    const Vec3 half{wall.size.x / 2, 0, wall.size.z / 2 + 0.05F};
    for (const Blow& blow : own) {
      if (!blow.target && blow.kind != Blow::Kind::blast &&
          Bounds{-half, half + Vec3{0, wall.size.y, 0}}.contains(blow.point - at.xyz()))
        scar(changes, entity, blow, at.xyz(), {}, time);
    }
    WallDamage damage = before;
    const std::size_t count = batter(
        wall, damage, {at.xyz(), *ground, pull->acceleration.xy(), damage.fitted_age}, own, time);
    if (count > 0) loosened.on_return({entity, static_cast<std::uint32_t>(count)});
    for (const WallFall::Track& track : damage.fall.tracks) {
      Random random = hash_random(time.tick, track.stone);
      if (!before.is_loose(track.stone) &&
          random.chance(3 / square_root(static_cast<float>(count))))
        fumes(dust_of(wall,
                      at.xyz() + damage.fall.pose_of(track, 0).at + Vec3{0, 0, wall.size.z / 2},
                      wall.stone.x * 0.7F, random));
    }
    fit_wall(changes, entity, wall, std::move(damage), before.fitted_age);
  });
}

void play_falls(Time time, Query<const StoneWall, const WallDamage, const Position> walls,
                Emit<Fume> fumes, Emit<Blow> blows, Notice<StoneLanded> landed) {
  walls.each(
      [&](Entity entity, const StoneWall& wall, const WallDamage& damage, const Position& at) {
        const WallFall& fall = damage.fall;
        const float now = fall.seconds_at(time);
        const float until = fall.seconds_at({time.tick + 1, time.rate});
        for (auto thud = std::ranges::lower_bound(fall.thuds, now, {}, &WallFall::Thud::seconds);
             thud != fall.thuds.end() && thud->seconds < until; ++thud) {
          const Vec3 point = at.xyz() + thud->at;
          Random random = hash_random(time.tick, thud - fall.thuds.begin());
          if (random.chance(0.4F)) fumes(dust_of(wall, point, wall.stone.x * 0.6F, random));
          blows({Blow::Kind::strike, point, {0, -1, 0}, thud->energy, 0, entity});
          landed.on_return({entity, point, thud->energy});
        }
      });
}

}  // namespace

void Masonry::install(Setup& setup) {
  setup.kinds().supply<StoneWall>(Position{});
  setup.on_entry({"lay the first walls", age_walls});
  setup.add(during(Phase::pre_update, System("age walls", age_walls)));
  setup.add(System("play falls", play_falls));
  setup.add(during(Phase::post_update, System("batter walls", batter_walls)));
}

}  // namespace orrery
