// Changing a player's selection. It stays in order of handles, and holds only their own units.
#pragma once

#include <orrery/game/scenes.hpp>

namespace orrery::detail {

PlayerSelection& selection_of(int player, View& view);
[[nodiscard]] bool may_select(int player, const World& world, Entity entity);
/// Adds those of `more` that the player may select, and drops what they may no longer.
void extend(PlayerSelection& chosen, const World& world, std::span<const Entity> more = {});
void take_selection_commands(Scenes& scenes);

}  // namespace orrery::detail
