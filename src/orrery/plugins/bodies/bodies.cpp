#include <orrery/plugins/bodies/bodies.hpp>

#include <orrery/game/completing.hpp>
#include <orrery/plugins/bodies/detail/systems.hpp>

namespace orrery {
namespace {

/// So that Spatial, Sensors and shots find a body that has a Box.
void fit_boxes(Query<const RigidBody, const Rotation, const Box> bodies, Lookup<Box> boxes) {
  bodies.each([&](Entity entity, const RigidBody& body, const Rotation& rotation, const Box& box) {
    Vec2 half;
    for (const Convex& piece : body.outline) {
      detail::bodies::Corners room;
      const Rect reach = place(piece, {}, detail::bodies::turn_of(rotation), room).box();
      half = greater(half, greater(reach.max, -reach.min));
    }
    if (box.size != half * 2 || box.layers != body.layers || box.height != body.depth)
      *boxes.get(entity) = {half * 2, body.layers, body.depth};
  });
}

}  // namespace

Result<> BodySettings::check() const {
  const auto is_within = [](float x, float most) { return x >= 0 && x <= most; };
  if (substeps < 1 || substeps > 64)
    return Error{ErrorCode::malformed, "BodySettings: give from 1 to 64 `substeps`."};
  if (!(stiffness > 0 && stiffness <= 1))
    return Error{ErrorCode::malformed, "BodySettings: give a `stiffness` above 0 and at most 1."};
  for (const float x : {max_push, max_speed, ground_friction, still_speed, sleep_after}) {
    if (!is_within(x, 1e5F))
      return Error{ErrorCode::malformed,
                   "BodySettings: give speeds, a friction and a time from 0 to 100,000."};
  }
  return {};
}

void Bodies::install(Setup& setup) {
  using namespace detail::bodies;
  if (const Result<> sound = settings_.check(); !sound) setup.mistakes().add(sound.error());
  setup.world().set_resource(settings_);
  setup.kinds().supply<RigidBody>(Position{}, Rotation{}, Velocity{}, Spin{}, Repose{}, Immersion{},
                                  SelfMoved{});
  setup.add(during(
      Phase::pre_update,
      System(
          "new bodies",
          &complete<RigidBody, Position, Rotation, Velocity, Spin, Repose, Immersion, SelfMoved>)));
  setup.add(System("push bodies", push_bodies));
  setup.add(System("bodies", step_bodies));
  setup.add(System("boxes of bodies", fit_boxes));
  setup.add(System("moments of bodies", report_bodies));
}

}  // namespace orrery
