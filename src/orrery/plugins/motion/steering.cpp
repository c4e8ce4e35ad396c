#include <orrery/plugins/motion/detail/systems.hpp>

namespace orrery::detail {
namespace {

/// Both are of length 1.
Vec2 turned_towards(Vec2 heading, Vec2 goal, float most) {
  if (most >= pi) return goal;
  const float aside = cross(heading, goal);
  const Vec2 needed{dot(heading, goal), magnitude(aside)};
  if (needed.y < most * needed.x) return goal;  // an angle is less than its tangent
  const Vec2 allowed = direction(most);
  if (cross(needed, allowed) > 0) return goal;
  return heading * allowed.x + perpendicular(heading) * (aside < 0 ? -allowed.y : allowed.y);
}

}  // namespace

void steer(Time time, Steered steered) {
  steered.parallel_each([tick = time.dt()](Velocity& velocity, const Steering& limits,
                                           const Course& course, Rotation* rotation,
                                           const PulledAlong* pulled, const Traction* traction,
                                           const OwnHeading* own_heading, const Lagging* lagging) {
    const float dt = step_of(tick, lagging);
    const Vec2 down = pulled != nullptr ? pulled->direction : Vec2{};
    const auto across = [down](Vec2 way) { return way - down * dot(way, down); };
    const Vec2 own = across(velocity.xy());
    const Vec2 asked = across(course.direction);
    Vec2 wanted;
    if (const float urge = length(asked); urge > 0) {
      Vec2 heading = asked / urge;
      const Vec2 before = rotation != nullptr ? rotation->facing() : normalized(own);
      // On a line there is no turning round, except of a Rotation.
      if (own_heading == nullptr && before != Vec2{} && (rotation != nullptr || down == Vec2{})) {
        heading = turned_towards(before, heading, greater(limits.max_turn, 0) * dt);
      }
      if (rotation != nullptr && own_heading == nullptr) *rotation = Rotation::towards(heading);
      wanted = across(heading) * (lesser(urge, 1) * greater(limits.max_speed, 0));
      if (traction != nullptr) wanted *= traction->speed;
    }
    const Vec2 change = wanted - own;
    const float needed = length(change);
    const float allowed = greater(limits.max_acceleration, 0) * dt;
    const Vec2 next = needed <= allowed ? wanted : own + change * (allowed / needed);
    velocity.set_xy(next + down * dot(velocity.xy(), down));
  });
}

}  // namespace orrery::detail
