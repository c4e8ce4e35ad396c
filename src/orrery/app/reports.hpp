// What the flags --slots and --check print.
#pragma once

#include <cstdio>

#include <orrery/app/launch.hpp>

namespace orrery {

Result<> print_slots(const Game& game);

/// Checks the play that was launched, and fails if a check does. The launch is then set to play the
/// input that it failed under.
Result<> check_launched(Launch& launched, std::FILE* out);

}  // namespace orrery
