// What a player who is not trusted may command.
#pragma once

#include <orrery/game/detail/stage_machinery.hpp>
#include <orrery/game/game.hpp>

namespace orrery::detail {

/// Whether players may give a type that the stage takes, also where no binding gives it.
bool is_open(const Type& type, const StageMachinery& machinery, const OnlineSettings& settings,
             bool on_a_server);

/// Fails unless the stage takes the command, its type is open to players, and its subjects (the
/// fields `entity` and `units`) are the player's. It adds the names that the command gives. Only a
/// server knows a `sender`.
Result<> check_authority(const EncodedCommand& command, const StageMachinery& machinery,
                         const World& world, const OnlineSettings& settings,
                         CommandTypes::GivenNames& given, const PlayerKey* sender = nullptr);

}  // namespace orrery::detail
