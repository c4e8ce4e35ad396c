#include <orrery/plugins/bodies/body.hpp>

#include <fmt/format.h>

namespace orrery {
namespace {

Result<> within(const char* field, float value, float least, float most) {
  if (value >= least && value <= most) return {};
  return Error{ErrorCode::malformed,
               fmt::format("give a `{}` from {} to {}, not {}.", field, least, most, value)};
}

}  // namespace

RigidBody RigidBody::of(Convex shape, const Substance& substance, float depth) {
  return {.outline = {std::move(shape)},
          .density = substance.density,
          .friction = substance.friction,
          .restitution = substance.bounce,
          .depth = depth};
}

Result<> RigidBody::check() const {
  if (outline.size() > 0xffff)
    return Error{ErrorCode::too_large, "give an `outline` of at most 65,535 pieces."};
  for (const Convex& piece : outline) ORRERY_TRY(piece.check());
  ORRERY_TRY(within("density", density, 1e-3F, 1e6F));
  ORRERY_TRY(within("friction", friction, 0, 100));
  ORRERY_TRY(within("restitution", restitution, 0, 1));
  ORRERY_TRY(within("depth", depth, 1e-4F, 1e6F));
  ORRERY_TRY(within("rolling", rolling, 0, 100));
  ORRERY_TRY(within("pull_scale", pull_scale, -100, 100));
  ORRERY_TRY(within("drag", drag, 0, 100));
  ORRERY_TRY(within("mass", mass, 0, 1e12F));
  ORRERY_TRY(within("volume", volume, 0, 1e12F));
  ORRERY_TRY(within("gyration", gyration, 0, 1e12F));
  return within("balance", length(balance.value_or(Vec2{})), 0, 1e6F);
}

float RigidBody::whole_mass() const {
  return mass > 0 ? mass : figures_of(outline).area * depth * density;
}

Result<> Joint::check() const {
  if (!a && b)
    return Error{ErrorCode::malformed, "give the body as `a`. It is `b` that may be the world."};
  ORRERY_TRY(within("on_a", length(on_a), 0, 1e6F));
  ORRERY_TRY(within("on_b", length(on_b), 0, 1e9F));
  if (kind == Kind::distance) {
    ORRERY_TRY(within("least", least, 0, 1e6F));
    ORRERY_TRY(within("most", most, greater(least, 1e-3F), 1e6F));
  } else {
    ORRERY_TRY(within("least", least, -pi, pi));
    if (kind == Kind::revolute) ORRERY_TRY(within("most", most, least, pi));
  }
  ORRERY_TRY(within("frequency", frequency, 0, 1000));
  ORRERY_TRY(within("damping", damping, 0, 1000));
  ORRERY_TRY(within("motor_speed", motor_speed, -1000, 1000));
  ORRERY_TRY(within("motor_torque", motor_torque, 0, 1e15F));
  return within("strength", strength, 0, 1e15F);
}

}  // namespace orrery
