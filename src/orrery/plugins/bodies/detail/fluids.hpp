// What air and water do to a body.
#pragma once

#include <orrery/contracts/air.hpp>
#include <orrery/contracts/liquid.hpp>
#include <orrery/plugins/bodies/detail/heap.hpp>

namespace orrery::detail::bodies {

// Both add to the Mover's acceleration, which must hold the pull already, and may make it restless.

/// Gives the share of the body that is under the surface.
float feel_liquid(Heap& heap, std::uint32_t slot, const Liquid& liquid, float dt);
void feel_air(Heap& heap, std::uint32_t slot, const Air& air, float dt);

}  // namespace orrery::detail::bodies
