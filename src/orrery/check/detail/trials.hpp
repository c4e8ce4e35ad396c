// Each check, as the way that it plays a game.
#pragma once

#include <orrery/check/detail/reference.hpp>

namespace orrery::detail {

/// Empty if it passes. The failure's `input` is left for the caller.
std::optional<CheckFailure> try_check(Check check, const Reference& reference);

/// From a save of that tick, or with `from_spawn` only from its seed, stage and options.
std::optional<CheckFailure> try_in_new_process(const Reference& reference, std::string save,
                                               Tick tick, bool from_spawn);

/// Looks for a NaN after every tick, and then for the system that made it.
std::optional<CheckFailure> try_for_nan(const Reference& reference);

}  // namespace orrery::detail
