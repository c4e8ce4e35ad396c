#pragma once

#include "support/files.hpp"

namespace orrery::testing {

inline Outcome headless(std::string_view name, std::vector<std::string> flags,
                        const std::vector<std::string>& environment = {}) {
  flags.insert(flags.begin(), {program(name), "--headless"});
  return run(flags, environment);
}

}  // namespace orrery::testing
