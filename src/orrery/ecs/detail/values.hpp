// Comparing and assigning values whose C++ type is not known.
#pragma once

#include <orrery/core/value.hpp>

namespace orrery::detail {

/// Whether a fingerprint would take them as equal: all NaNs are, and so are both zeros.
bool same_value(ValueView one, ValueView other);

/// Assigns to `count` neighbours, starting at `first`.
void overwrite(ValueRef first, const std::byte* from, std::size_t count);

}  // namespace orrery::detail
