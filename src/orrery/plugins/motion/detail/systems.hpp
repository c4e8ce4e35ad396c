// Motion's systems beside the move itself.
#pragma once

#include <orrery/contracts/space.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail {

using Steered =
    Query<Velocity, const Steering, const Course, Optional<Rotation>, Optional<const PulledAlong>,
          Optional<const Traction>, Optional<const OwnHeading>, Optional<const Lagging>,
          Without<SelfMoved>, Without<Dormant>>;
void steer(Time time, Steered steered);

void notice_pace(Query<Pace, const Velocity> paced, Notice<StartedMoving> started,
                 Notice<StartedBraking> braked, Notice<StoodStill> stood);

using Leavers = Query<const Position, Optional<const Box>, Optional<const Outside>, With<Velocity>,
                      Without<Dormant>>;
void notice_leaving(Resource<const Space> space, Leavers movers, Changes changes,
                    Notice<LeftSpace> left);

}  // namespace orrery::detail
