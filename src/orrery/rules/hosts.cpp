#include <orrery/rules/hosts.hpp>

#include <orrery/ecs/world.hpp>
#include <orrery/rules/detail/records.hpp>

namespace orrery {

Entity world_entity(const World& world) { return plugin_entity(world, {}); }

Entity plugin_entity(const World& world, Name plugin) {
  const auto* hosts = world.resource<detail::rules::Hosts>();
  if (hosts == nullptr) return {};
  const auto found = std::ranges::find(hosts->all, plugin, &detail::rules::Hosts::Host::plugin);
  return found != hosts->all.end() ? found->entity : Entity{};
}

}  // namespace orrery
