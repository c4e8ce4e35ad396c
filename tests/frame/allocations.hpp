// This test program replaces `operator new` with one that counts.
#pragma once

#include <cstddef>

namespace orrery::testing {

/// How many this thread has made so far.
std::size_t allocations();

}  // namespace orrery::testing
