// What a player who is not trusted may command.
#pragma once

#include <orrery/game/detail/stage_machinery.hpp>
#include <orrery/game/game.hpp>

namespace orrery::detail {

/// Fails unless the stage takes the command, its type is open to players, and its subjects (the
/// fields `entity` and `units`) are the player's. It adds the names that the command gives.
Result<> check_authority(const EncodedCommand& command, const StageMachinery& machinery,
                         const World& world, const OnlineSettings& settings,
                         CommandTypes::GivenNames& given);

}  // namespace orrery::detail
