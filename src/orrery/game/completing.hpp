// A system for plugins, whose components need others beside them on an entity that has no kind.
#pragma once

#include <orrery/ecs/query.hpp>
#include <orrery/ecs/spawner.hpp>

namespace orrery {

/// Gives each entity that has one component the defaults of those that it lacks.
template <class Has, class... Needs>
void complete(Changes changes, Query<With<Has>, Without<Needs>>... lacking) {
  (lacking.each([&](Entity entity) { changes.set(entity, Needs{}); }), ...);
}

}  // namespace orrery
