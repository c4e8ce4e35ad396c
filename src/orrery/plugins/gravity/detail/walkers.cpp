#include <orrery/plugins/gravity/detail/surroundings.hpp>
#include <orrery/plugins/gravity/detail/systems.hpp>
#include <orrery/plugins/gravity/detail/walker_step.hpp>
#include <orrery/plugins/gravity/gravity.hpp>
#include <orrery/plugins/space/box.hpp>

namespace orrery::detail::gravity {
namespace {

using Walkers = Query<Position, Velocity, WalkerState, Footing, const Walker, const WalkerInput,
                      const Box, Optional<const Collider>, Optional<const Drift>, Without<Dormant>>;
template <class... Terms>
using Blocks = Query<const Position, const Box, Optional<const Velocity>, Optional<const Drift>,
                     Without<Walker>, Terms...>;

/// With no pull at all, up stays as it was.
Vec3 up_against(Vec3 pull, Vec3 before) {
  int axis = 1;
  for (const int other : {0, 2}) {
    if (magnitude(pull[other]) > magnitude(pull[axis])) axis = other;
  }
  if (pull[axis] == 0) return before != Vec3{} ? before : Vec3{0, 1, 0};
  Vec3 up;
  up[axis] = -sign(pull[axis]);
  return up;
}

void move_walkers(Time time, Resource<const Pull> pull, Resource<const Space> space,
                  Resource<const SolidTiles> tiles, Provided<Ground> ground, Walkers walkers,
                  Blocks<const Platform> platforms,
                  Blocks<const Collider, Optional<const SelfMoved>, Without<Platform>> colliders,
                  Cache<Surroundings> surroundings, Notice<Leapt> leapt, Notice<LeftGround> left,
                  Notice<Landed> landed, Notice<BeganStanding> stood, Notice<Crushed> crushed) {
  surroundings->begin(*space, *tiles, *ground);
  if (walkers.empty()) return;
  const auto moved_by = [&](const Velocity* velocity, const Drift* drift) {
    if (velocity == nullptr) return Vec2{};
    return (velocity->xy() + (drift != nullptr ? drift->velocity : Vec2{})) * time.dt();
  };
  platforms.each([&](Entity entity, const Position& at, const Box& box, const Velocity* velocity,
                     const Drift* drift, const Platform& platform) {
    const Block block{entity, box.at(at), moved_by(velocity, drift), platform.one_way};
    surroundings->things.push_back({block, box, at.z, Layers::all});
  });
  colliders.each([&](Entity entity, const Position& at, const Box& box, const Velocity* velocity,
                     const Drift* drift, const Collider& collider, const SelfMoved* self_moved) {
    const bool loose = velocity != nullptr && collider.mass > 0 && self_moved == nullptr;
    const Block block{entity, box.at(at), moved_by(velocity, drift), false, loose};
    surroundings->things.push_back(
        {block, box, at.z, collider.hits, collider.mass, loose ? velocity->xy() : Vec2{}});
  });

  const FootingMoments moments{leapt, left, landed, stood, time.tick};
  const float strength = length(pull->acceleration);
  walkers.each([&](Entity entity, Position& position, Velocity& velocity, WalkerState& stride,
                   Footing& footing, const Walker& walker, const WalkerInput& input, const Box& box,
                   const Collider* collider, const Drift* drift) {
    const Vec3 up = up_against(pull->acceleration, stride.up);
    if (up != stride.up) {
      moments.leave(entity, footing);
      stride = {.velocity = stride.velocity, .up = up, .climbing = stride.climbing && up.z == 0};
    }
    if (time.tick >= stride.drop_until) stride.dropped_through = {};
    if (input.jump) stride.jump_until = time.tick + time.ticks_in(walker.buffer_time) + 1;

    const Layers hits = collider != nullptr ? collider->hits : Layers::all;
    const Vec2 drifted = drift != nullptr ? drift->velocity * time.dt() : Vec2{};
    const float fastest = length(stride.velocity) + length(stride.carried) + walker.speed +
                          walker.climb_speed + speed_after(0, walker.jump_height, strength);
    const float travel = 4 * fastest * time.dt() + length(drifted) + 2 * walker.step_height + 1;
    const Surroundings::Visitor visitor{position, box, collider, up.xy()};
    const auto near = surroundings->around(visitor, travel, fastest * time.dt() + length(drifted));

    const TileQuery terrain = surroundings->terrain_for(hits, position.z);
    const float least_flat = cos(clamp(walker.max_slope, 0, degrees(85))) - 1e-4F;
    WalkerBody body{terrain, near,       position.xy(),      box.half() * 2,
                    up.xy(), least_flat, walker.step_height, stride.dropped_through};
    if (const auto way = terrain.way_out(body.box(), length(box.size))) body.center += *way;

    const Vec3 from = to_vec3(body.center, position.z);
    WalkerStep step{entity, walker, input, stride, footing, body, moments, time, strength};
    step.ride();
    for (const Block& block : body.blocks) {
      const Vec2 margin{2 * touch_depth, 2 * touch_depth};
      const bool presses = !block.one_way && !block.loose && block.moved != Vec2{};
      if (presses && block.rect.grown(-margin).overlaps(body.box()))
        crushed.on_return({entity, block.entity});
    }
    if (drift != nullptr) body.slide(drifted);
    if (up.z == 0) {
      step.from_the_side();
    } else {
      step.from_above(position.z, pull->ground + box.height / 2);
    }
    surroundings->shove(visitor, body.box(), step.intent, stride.velocity);
    velocity = Velocity::of((body.center - from.xy() - drifted) / time.dt(),
                            (position.z - from.z) / time.dt());
    position.set_xy(space->wrapped(body.center));
  });
}

/// A crate moves as if it had had its new speed all tick, because Collision sweeps it back by that.
void shove_crates(Time time, Resource<const Space> space, Cache<Surroundings> surroundings,
                  Lookup<Position> positions, Lookup<Velocity> velocities) {
  for (const Surroundings::Thing& crate : surroundings->things) {
    if (crate.shove == Vec2{}) continue;
    Position& position = *positions.get(crate.block.entity);
    position.set_xy(space->wrapped(position.xy() + crate.shove * time.dt()));
    velocities.get(crate.block.entity)->set_xy(crate.velocity + crate.shove);
  }
}

}  // namespace

void install_walkers(Setup& setup) {
  setup.add(after<Motion>(System("walkers", move_walkers)));
  setup.add(after<Motion>(System("shoves", shove_crates)));
}

}  // namespace orrery::detail::gravity
