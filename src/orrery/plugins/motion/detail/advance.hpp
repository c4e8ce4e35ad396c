// The move itself, in vector instructions.
#pragma once

#include <span>

#include <orrery/contracts/space.hpp>
#include <orrery/plugins/motion/velocity.hpp>

namespace orrery::detail {

/// Adds `velocity * dt` to each position, and brings it within the bounds on the axes that wrap.
void advance(std::span<Position> positions, const Velocity* velocities, float dt,
             const Space& space);

}  // namespace orrery::detail
