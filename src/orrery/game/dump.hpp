// A whole game as JSON, for people and scripts to read.
#pragma once

#include <string>

#include <orrery/game/running_game.hpp>

namespace orrery {

/// An object with `tick`, `stage`, `fingerprint`, `resources` and `events` (by type name), and
/// `entities`: a list, one a line, of `{"entity": handle, "components": {type name: value}}`.
std::string dump_json(const GameState& state);
inline std::string dump_json(const RunningGame& game) { return dump_json(game.state()); }

}  // namespace orrery
