// From the World into the Heap, and back.
#include <fmt/format.h>

#include <orrery/core/trace.hpp>
#include <orrery/plugins/bodies/detail/fluids.hpp>
#include <orrery/plugins/bodies/detail/systems.hpp>

namespace orrery::detail::bodies {
namespace {

bool is_sane(const Mover& mover) {
  return magnitude(mover.center.x) + magnitude(mover.center.y) + magnitude(mover.z) +
             magnitude(mover.velocity.x) + magnitude(mover.velocity.y) + magnitude(mover.spin) +
             magnitude(mover.z_speed) <
         1e12F;
}

Result<> load_bodies(Roster& roster, const Moving& moving, Vec2 pull) {
  const ProfileZone zone("bodies.load");
  Entity lost;
  moving.each([&](Entity entity, const Position& at, const Rotation& rotation,
                  const Velocity& velocity, const Spin& spin, const Repose& repose,
                  const Immersion& /*immersion*/) {
    const std::uint32_t slot = roster.slots[entity.index];
    const Figure& figure = roster.heap.figures[slot];
    Mover& mover = roster.heap.movers[slot];
    mover.turn = mover.first_turn = turn_of(rotation);
    mover.center = at.xy() + turned(figure.balance, mover.turn);
    mover.velocity = velocity.xy();
    mover.spin = spin.rate;
    mover.z = at.z;
    mover.z_speed = velocity.z;
    mover.repose = repose;
    mover.acceleration = {pull.x * figure.pull_scale, pull.y * figure.pull_scale};
    mover.restless = false;
    mover.immersed = 0;
    if (!is_sane(mover)) lost = entity;
  });
  if (!lost) return {};
  return Error{ErrorCode::fault,
               fmt::format("the RigidBody of entity {} has a Position, a Velocity "
                           "or a Spin that is not a number below 1e12.",
                           lost.index)};
}

/// They have moved already, so each is taken from where it came.
void load_boxes(Roster& roster, Lookup<const Position> places, Lookup<const Velocity> speeds,
                float dt) {
  for (const std::uint32_t slot : roster.box_slots) {
    const Entity entity = roster.heap.figures[slot].entity;
    const Position& at = *places.get(entity);
    const Velocity* speed = speeds.get(entity);
    const Vec2 velocity = speed != nullptr ? speed->xy() : Vec2{};
    const Mover mover{.center = at.xy() - velocity * dt, .velocity = velocity, .z = at.z};
    roster.heap.movers[slot] = is_sane(mover) ? mover : Mover{.z = 1e12F};
  }
}

Result<> load_joints(Roster& roster, const Query<const Joint>& joints) {
  std::vector<Tie>& ties = roster.heap.ties;
  ties.clear();
  for (const auto [entity, joint] : joints) {
    if (const Result<> sound = joint.check(); !sound)
      return Error{sound.error().code,
                   fmt::format("the Joint of entity {}: {}", entity.index, sound.error().message)};
    const std::uint32_t a = roster.slot_of(joint.a);
    const std::uint32_t b = roster.slot_of(joint.b);
    if (a != Heap::scenery_slot && a != b && (b != Heap::scenery_slot || !joint.b))
      ties.push_back({entity, joint, a, b});
  }
  std::ranges::sort(ties, {}, &Tie::entity);
  return {};
}

}  // namespace

Result<> step_bodies(Time time, Resource<const BodySettings> settings, Resource<const Pull> pull,
                     Resource<const Space> space, Resource<const SolidTiles> tiles,
                     Provided<Ground> ground, Provided<Air> air, Provided<Liquid> liquid,
                     Shapes shapes, SolidBoxes boxes, Moving moving, Lookup<const Position> places,
                     Lookup<const Velocity> speeds, Query<const Joint> joints,
                     Resource<const BodyMemory> memory, Cache<Roster> roster,
                     Notice<BodySlept> slept, Notice<BodyWoke> woke, Notice<BodyDipped> dipped,
                     Emit<Splash> splashes) {
  Heap& heap = roster->heap;
  const float dt = time.dt();
  ORRERY_TRY(settings->check());
  ORRERY_TRY(roster->call(shapes, boxes));
  ORRERY_TRY(load_bodies(*roster, moving, pull->acceleration.xy()));
  ORRERY_TRY(load_joints(*roster, joints));
  load_boxes(*roster, places, speeds, dt);
  heap.place();
  if (!liquid->is_dry() || !air->is_still()) {
    const ProfileZone zone("bodies.fluids");
    for (std::uint32_t slot = 1; slot < heap.figures.size(); ++slot) {
      const Figure& figure = heap.figures[slot];
      if (figure.lightness == 0 || figure.is_box || figure.pieces == 0) continue;
      const float share = heap.movers[slot].immersed = feel_liquid(heap, slot, *liquid, dt);
      if (share == 0 && figure.drag > 0 && !air->is_still()) feel_air(heap, slot, *air, dt);
    }
  }
  heap.step(*settings, {&*ground, &*tiles, *space, pull->acceleration.xy()}, dt, *memory);

  const ProfileZone zone("bodies.store");
  moving.each([&](Entity entity, Position& at, Rotation& rotation, Velocity& velocity, Spin& spin,
                  Repose& repose, Immersion& immersion) {
    const std::uint32_t slot = roster->slots[entity.index];
    const Figure& figure = heap.figures[slot];
    const Mover& mover = heap.movers[slot];
    Vec2 way{mover.way.x, mover.way.y};
    if (mover.way.angle != 0) {
      const Vec2 half = turned_by({rotation.turn.w, rotation.turn.z}, mover.way.angle / 2);
      way += turned(figure.balance, mover.first_turn - mover.turn);
      rotation.turn = {0, 0, half.y, half.x};
    }
    if (mover.immersed > 0 && immersion.share == 0) {
      const float speed = length(velocity.xy());
      dipped.on_return({entity, speed});
      splashes({{mover.center.x, heap.box(slot).min.y, at.z}, speed, heap.box(slot).size().x / 2});
    }
    if (mover.repose.asleep && !repose.asleep) slept.on_return({entity});
    if (!mover.repose.asleep && repose.asleep) woke.on_return({entity});
    at = Position::at(at.xy() + way, mover.z);
    velocity = Velocity::of(mover.velocity, mover.z_speed);
    spin.rate = mover.spin;
    repose = mover.repose;
    immersion = {figure.volume * mover.immersed, mover.immersed};
  });
  return {};
}

}  // namespace orrery::detail::bodies
