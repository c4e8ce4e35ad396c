// The short forms that values have in a row, whether a level or a Spawn gives it.
#pragma once

#include <orrery/codec/node.hpp>
#include <orrery/core/function_ref.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery::detail {

/// For `ReadOptions::special`: an Entity as a name, which `link` looks up, a Rotation as an angle,
/// and Edges as one Edge.
std::optional<Result<>> read_short_form(const Node& node, ValueRef value,
                                        FunctionRef<Result<Entity>(const Node&)> link);

}  // namespace orrery::detail
