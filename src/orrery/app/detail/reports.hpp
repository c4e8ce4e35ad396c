// What the flags --slots, --stages and --check print.
#pragma once

#include <cstdio>

#include <orrery/app/detail/launch.hpp>
#include <orrery/check/detail/fresh_process.hpp>

namespace orrery {

Result<> print_slots(const Game& game);
Result<> print_stages(const Game& game);

/// Checks the play that was launched, and fails if a check does.
Result<> check_launched(const Launch& launched, const Flags& flags,
                        std::shared_ptr<const FreshProcess> fresh_process, std::FILE* out);

}  // namespace orrery
