// How a piece meets what is no body: the land of a side view, edges that stop, and solid tiles.
#pragma once

#include <orrery/plugins/bodies/detail/heap.hpp>

namespace orrery::detail::bodies {

/// The normal is from the piece to the scenery. Features come in no order.
using SceneryVisit = FunctionRef<void(std::uint32_t feature, const Manifold&)>;

void meet_scenery(const Scenery& scenery, const Placed& piece, float z, Vec2 travel, float within,
                  SceneryVisit visit);

/// False if there is none.
bool may_meet_scenery(const Scenery& scenery);

}  // namespace orrery::detail::bodies
