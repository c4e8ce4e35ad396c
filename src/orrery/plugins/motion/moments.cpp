#include <orrery/plugins/motion/detail/systems.hpp>

namespace orrery::detail {

void notice_pace(Query<Pace, const Velocity> paced, Notice<StartedMoving> started,
                 Notice<StartedBraking> braked, Notice<StoodStill> stood) {
  // Turning at a steady speed changes the speed's last digits, which is not braking.
  constexpr float steady = 0.9999F;
  paced.each([&](Entity entity, Pace& pace, const Velocity& velocity) {
    const float speed = length(velocity.xyz() * pace.axes);
    const Gait gait = !(speed > pace.still_below)   ? Gait::still
                      : speed < pace.speed * steady ? Gait::braking
                                                    : Gait::moving;
    pace.speed = speed;
    if (gait == std::exchange(pace.gait, gait)) return;
    if (gait == Gait::moving) started({entity});
    if (gait == Gait::braking) braked({entity});
    if (gait == Gait::still) stood({entity});
  });
}

void notice_leaving(Resource<const Space> space, Leavers movers, Changes changes,
                    Notice<LeftSpace> left) {
  const auto is_open = [&](int axis) {
    return space->edges[axis] == orrery::Edge::open && space->size[axis] > 0;
  };
  if (!is_open(0) && !is_open(1)) return;
  const Rect bounds = space->bounds();
  movers.each([&](Entity entity, Position position, const Box* box, const Outside* outside) {
    const Rect rect = box != nullptr ? box->at(position) : Rect{position.xy(), position.xy()};
    Vec2 side;
    for (int axis = 0; axis < 2; ++axis) {
      if (!is_open(axis)) continue;
      if (rect.max[axis] < bounds.min[axis]) side[axis] = -1;
      if (rect.min[axis] > bounds.max[axis]) side[axis] = 1;
    }
    if (side == Vec2{} && outside != nullptr) changes.remove<Outside>(entity);
    if (side != Vec2{} && outside == nullptr) {
      changes.set(entity, Outside{});
      left({entity, side});
    }
  });
}

}  // namespace orrery::detail
