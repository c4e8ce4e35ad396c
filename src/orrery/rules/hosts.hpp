// The world and each plugin have an entity, so that they can play roles and bear effects. Only a
// stage with a `rules` section has these.
#pragma once

#include <string>

#include <orrery/core/reflect.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

class World;

/// The component of such an entity.
struct HostOf {
  Name plugin;  ///< empty for the world
};

/// What rules, commands and dumps call a plugin: its class, without namespaces.
template <class APlugin>
std::string plugin_name() {
  const std::string name = detail::stored_name_of<APlugin>();
  return name.substr(name.find('.') + 1);
}

Entity world_entity(const World& world);
Entity plugin_entity(const World& world, Name plugin);
template <class APlugin>
Entity plugin_entity(const World& world) {
  return plugin_entity(world, plugin_name<APlugin>());
}

}  // namespace orrery
