// Reads a Spawn: checks it ahead of its tick, and drafts its entity.
#pragma once

#include <orrery/game/detail/kind_spawning.hpp>
#include <orrery/game/spawn_command.hpp>

namespace orrery::detail {

/// What a Spawn may ask of the World.
struct Surroundings {
  FunctionRef<Result<Entity>(const std::string& name)> named;
  FunctionRef<bool(Entity)> alive;
  FunctionRef<std::optional<Position>(Entity)> position_of;
};

Result<Newcomer> draft_order(const Spawn& order, const KindTable& kinds,
                             const Surroundings& around);

/// What is wrong with it wherever its entities are. `has_subject` is true if `entity` will be set.
/// `fields`, if there are any, are what it was read from, and give an error its place.
Result<> check_spawn(const Spawn& order, const Node* fields, bool has_subject,
                     const KindTable& kinds, FunctionRef<Result<>(const std::string&)> check_name);

/// Keeps a parent's name for when the tick's earlier Spawns have their handles, and tells a field
/// of the row that stands beside `kind`.
Result<> prepare_spawn(Node& fields, const KindTable& kinds);

}  // namespace orrery::detail
