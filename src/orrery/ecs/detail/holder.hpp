// For tools that treat components and resources alike: the null entity holds the resources.
#pragma once

#include <orrery/ecs/world.hpp>

namespace orrery::detail {

inline std::optional<ValueView> held_value(const World& world, Entity holder,
                                           std::string_view type) {
  return holder ? world.value(holder, type) : world.resource_value(type);
}

inline void set_held_value(World& world, Entity holder, ValueView value) {
  holder ? void(world.set_value(holder, value)) : world.set_resource_value(value);
}

inline bool remove_held_value(World& world, Entity holder, const Type& type) {
  return holder ? world.remove_value(holder, type) : world.remove_resource_value(type);
}

}  // namespace orrery::detail
