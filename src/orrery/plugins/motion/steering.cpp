#include <orrery/plugins/motion/detail/systems.hpp>

namespace orrery::detail {
namespace {

/// Both are of length 1.
Vec2 turned_towards(Vec2 heading, Vec2 goal, float most) {
  if (most >= pi) return goal;
  const float angle = orrery::atan2(cross(heading, goal), dot(heading, goal));
  return magnitude(angle) <= most ? goal : rotated(heading, angle < 0 ? -most : most);
}

}  // namespace

void steer(Time time, Steered steered) {
  const float dt = time.dt();
  steered.parallel_each(
      [dt](Velocity& velocity, const Steering& limits, const Course& course, Rotation* rotation) {
        Vec2 wanted;
        if (const float urge = length(course.direction); urge > 0) {
          Vec2 heading = course.direction / urge;
          const Vec2 before = rotation != nullptr ? rotation->facing() : normalized(velocity.xy());
          if (before != Vec2{}) {
            heading = turned_towards(before, heading, greater(limits.max_turn, 0) * dt);
          }
          if (rotation != nullptr) *rotation = Rotation::from_angle(angle_of(heading));
          wanted = heading * (lesser(urge, 1) * greater(limits.max_speed, 0));
        }
        const Vec2 change = wanted - velocity.xy();
        const float needed = length(change);
        const float allowed = greater(limits.max_acceleration, 0) * dt;
        velocity.set_xy(needed <= allowed ? wanted : velocity.xy() + change * (allowed / needed));
      });
}

}  // namespace orrery::detail
