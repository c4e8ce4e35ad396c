#include <orrery/plugins/shots/detail/systems.hpp>
#include <orrery/plugins/space/spatial.hpp>
#include <orrery/rules/facts.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail {

std::optional<GroundHit> scenery_hit(const Ground& ground, const TileQuery& terrain, Vec3 from,
                                     Vec3 to, Overlooked things) {
  std::optional<GroundHit> hit = ground.ray(from, to, things);
  // A Board has answered for its walls, which the tiles only mirror.
  if (terrain.empty() || (!ground.is_bare() && ground.side_step() == 0)) return hit;
  const auto tile = terrain.sweep(Rect::around(from.xy(), {0.01F, 0.01F}), (to - from).xy());
  if (tile && (!hit || tile->fraction < hit->fraction))
    hit = {tile->fraction, to_vec3(tile->normal)};
  return hit;
}

/// Where the colliders were as this tick's motion began, by their entities' indices. A Velocity
/// does not tell that of one that has bounced, or that sleeps or lags.
struct ColliderPlaces {
  struct Noted {
    Position at;
    std::uint64_t round = 0;
  };
  std::vector<Noted> all;
  std::uint64_t round = 1;  ///< those of another are out of date
};

namespace {

constexpr int most_bounces_a_tick = 4;
constexpr float resting_speed = 0.4F;

struct Impact {
  float fraction = 0;
  Vec3 normal;
  Entity other;
  Vec3 carried;  ///< the other's velocity
};

/// Of a point that starts at `from` and moves by `way`, on a box around the origin.
std::optional<GroundHit> enter_box(Vec3 from, Vec3 way, Vec3 half) {
  GroundHit hit;
  float leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (way[axis] == 0) {
      if (magnitude(from[axis]) >= half[axis]) return std::nullopt;
      continue;
    }
    const float side = way[axis] > 0 ? -1.0F : 1.0F;
    if (const float enters = (side * half[axis] - from[axis]) / way[axis]; enters >= hit.fraction) {
      hit = {enters, {}};
      hit.normal[axis] = side;
    }
    leaves = lesser(leaves, (-side * half[axis] - from[axis]) / way[axis]);
  }
  if (!(hit.fraction <= leaves && leaves > 0)) return std::nullopt;
  return hit;
}

/// Of a point on its way out of the Space.
std::optional<GroundHit> edge_hit(const Space& space, Vec2 from, Vec2 way) {
  std::optional<GroundHit> hit;
  for (int axis = 0; axis < 2; ++axis) {
    if (space.edges[axis] != orrery::Edge::stop || !(space.size[axis] > 0) || way[axis] == 0)
      continue;
    const float edge = space.origin[axis] + (way[axis] > 0 ? space.size[axis] : 0);
    const float fraction = greater((edge - from[axis]) / way[axis], 0);
    if (fraction >= (hit ? hit->fraction : 1)) continue;
    hit = {fraction};
    hit->normal[axis] = -sign(way[axis]);
  }
  return hit;
}

struct ShotObstacles {
  using Colliders =
      Query<const Position, const Box, const Collider, Optional<const Velocity>,
            Optional<const Drift>, Optional<const SelfMoved>, Optional<const Dormant>>;
  struct Movement {
    Vec3 velocity;  ///< that a shot feels
    Vec3 pace;      ///< at which it has really moved in this tick
  };
  [[nodiscard]] Movement movement_of(Entity entity, const Position& at, const Velocity* velocity,
                                     const Drift* drift, const SelfMoved* self_moved,
                                     const Dormant* dormant) const {
    if (velocity == nullptr || dormant != nullptr) return {};
    const Vec3 own = velocity->xyz() + (drift != nullptr ? to_vec3(drift->velocity) : Vec3{});
    if (self_moved != nullptr || entity.index >= places->all.size() ||
        places->all[entity.index].round != places->round)
      return {own, own};
    const Position before = places->all[entity.index].at;
    return {own, to_vec3(space->offset(before.xy(), at.xy()), at.z - before.z) / dt};
  }

  /// The colliders are where the tick leaves them, and `seconds` of it are still to be flown.
  [[nodiscard]] std::optional<Impact> first_impact(Entity entity, const Projectile& shot,
                                                   const ProjectileState& state, Vec3 from,
                                                   Vec3 way, float seconds) const {
    std::optional<Impact> first;
    const Vec3 underside{0, 0, shot.pull.z < 0 ? shot.radius : 0};
    const Overlooked things{entity, state.has_met ? Entity{} : state.shooter};
    for (const auto& hit :
         {scenery_hit(*ground, terrain, from - underside, from + way - underside, things),
          edge_hit(*space, from.xy(), way.xy())}) {
      if (hit && (!first || hit->fraction < first->fraction))
        first = {hit->fraction, hit->normal, hit->thing};
    }
    const Vec2 end = from.xy() + way.xy();
    const Rect swept = Rect{lesser(from.xy(), end), greater(from.xy(), end)}.grown(
        fastest * seconds + Vec2{shot.radius + 1e-3F, shot.radius + 1e-3F});
    for (const FoundBox& found :
         spatial->region(swept, {.layers = shot.hits, .except = entity, .solid = true})) {
      if (found.entity == state.shooter && !state.has_met) continue;
      const auto [same, position, box, collider, velocity, drift, self_moved, dormant] =
          *colliders->get(found.entity);
      if (collider.hits == Layers::none) continue;
      const auto [carried, pace] =
          movement_of(same, position, velocity, drift, self_moved, dormant);
      const Vec3 center = to_vec3(found.rect.center(), position.z) - pace * seconds;
      const Vec3 half = to_vec3(box.half(), box.height > 0 ? box.height / 2 : 1e15F) +
                        Vec3{shot.radius, shot.radius, shot.radius};
      const auto hit = enter_box(from - center, way - pace * seconds, half);
      // One that bounces finds its way out of a box that it is in, and any other stops there.
      if (!hit || (hit->normal == Vec3{} && shot.bounces) ||
          (first && first->fraction <= hit->fraction))
        continue;
      first = {hit->fraction, hit->normal != Vec3{} ? hit->normal : -normalized(way), found.entity,
               carried};
    }
    return first;
  }

  float dt;
  const Space* space;
  const Ground* ground;
  TileQuery terrain;
  const Spatial* spatial;
  const Colliders* colliders;
  const ColliderPlaces* places;
  Vec2 fastest;  ///< of any collider, along each axis
};

/// Lowers the speed so that the arc comes down at its aim.
void fit_arc(const Projectile& shot, Vec3 from, Vec3 aim, Velocity& velocity) {
  const float range = length((aim - from).xy());
  const float level = length(velocity.xy());
  const float fall = range * velocity.z / level - (aim.z + shot.radius - from.z);
  if (!(shot.pull.z < 0 && fall > 0)) return;
  const float share = lesser(range / square_root(2 * fall / -shot.pull.z) / level, 1);
  velocity = Velocity::of(velocity.xy() * share, velocity.z * share);
}

using Projectiles = Query<ProjectileState, const Projectile, Position, Velocity, Without<Dormant>>;

void note_colliders(
    Query<With<Projectile>> projectiles,
    Query<const Position, With<Collider>, With<Velocity>, Without<Dormant>> colliders,
    Cache<ColliderPlaces> places) {
  ++places->round;
  if (projectiles.empty()) return;
  colliders.each([&](Entity entity, const Position& at) {
    if (entity.index >= places->all.size()) places->all.resize(2 * std::size_t{entity.index} + 1);
    places->all[entity.index] = {at, places->round};
  });
}

void fly(Time time, Resource<const Space> space, Resource<const SolidTiles> tiles,
         Provided<Ground> ground, Spatial spatial, ShotObstacles::Colliders colliders,
         Cache<ColliderPlaces> places, Events<Teleported> teleports, Projectiles projectiles,
         Emit<Blow> blows, Tell<AtRest> at_rest, Notice<ShotHit> hits, Notice<ShotLanded> landings,
         Notice<ShotRested> rests) {
  if (projectiles.empty()) return;
  for (const Teleported& jump : teleports) {
    if (jump.entity.index < places->all.size()) places->all[jump.entity.index] = {};
  }
  ShotObstacles around{time.dt(), &*space,    &*ground, TileQuery(*tiles, *space),
                       &spatial,  &colliders, &*places};
  colliders.each(
      [&](Entity entity, const Position& at, const Box&, const Collider&, const auto*... motion) {
        const Vec2 pace = around.movement_of(entity, at, motion...).pace.xy();
        around.fastest = greater(around.fastest, greater(pace, -pace));
      });
  projectiles.each([&](Entity entity, ProjectileState& state, const Projectile& shot,
                       Position& position, Velocity& velocity) {
    Vec3 at = position.xyz();
    const Vec3 up = -normalized(shot.pull);
    if (const auto aim = std::exchange(state.aim, std::nullopt)) fit_arc(shot, at, *aim, velocity);
    if (state.rests) {
      const bool is_held = !shot.bounces || up == Vec3{} ||
                           around.first_impact(entity, shot, state, at, up * -0.02F, 0);
      if (is_held && velocity == Velocity{}) return;
      state.rests = false;
      at_rest.retract(entity);
    }
    Vec3 speed = velocity.xyz();
    float seconds = time.dt();
    for (int bounce = 0; bounce < most_bounces_a_tick && seconds > 0 && !state.rests; ++bounce) {
      const Vec3 way = (speed + shot.pull * (seconds / 2)) * seconds;
      if (!(dot(way, way) + dot(at, at) < 1e30F)) break;
      const std::optional<Impact> impact =
          around.first_impact(entity, shot, state, at, way, seconds);
      const float fraction = impact ? impact->fraction : 1;
      at += way * fraction;
      speed += shot.pull * (seconds * fraction);
      seconds *= 1 - fraction;
      if (!impact) break;

      const Vec3 relative = speed - impact->carried;
      const float closing = greater(-dot(relative, impact->normal), 0);
      const bool is_floor = dot(impact->normal, up != Vec3{} ? up : Vec3{0, 0, 1}) > 0.5F;
      if (!state.has_met || closing > 2 * resting_speed) {
        is_floor && !impact->other
            ? landings.on_return({entity, at, closing})
            : hits.on_return({entity, impact->other, at, impact->normal, closing});
        blows({Blow::Kind::shot, at, normalized(relative), shot.mass * dot(relative, relative) / 2,
               0, state.shooter, impact->other,
               shot.mass * (shot.bounces ? closing * (1 + clamp_number(shot.restitution, 0, 1))
                                         : length(relative))});
      }
      state.has_met = true;
      const float clearance = 1e-3F + 1e-6F * length(at);
      at += impact->normal * clearance;
      // In a corner, the step off one surface may lead into another.
      if (const auto other = around.first_impact(entity, shot, state, at, {}, 0))
        at += other->normal * clearance;
      const Vec3 along = relative + impact->normal * closing;
      speed = impact->carried + along * (1 - clamp_number(shot.friction, 0, 1)) +
              impact->normal * (closing * clamp_number(shot.restitution, 0, 1));
      state.rests = !shot.bounces || ((is_floor || up == Vec3{}) && length(speed) < resting_speed);
    }
    if (state.rests) {
      speed = {};
      at_rest(entity);
      rests.on_return({entity});
    }
    position = Position::at(space->wrapped(at.xy()), at.z);
    velocity = Velocity::of(speed.xy(), speed.z);
  });
}

}  // namespace

System collider_system() { return {"colliders before shots", note_colliders}; }
System flight_system() { return {"flight", fly}; }

}  // namespace orrery::detail
