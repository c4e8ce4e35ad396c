// Numbers of different types: converting and comparing them without rounding.
#pragma once

#include <orrery/core/value.hpp>

namespace orrery::detail {

/// Between bools, integers, enumerations (by number) and reals, and between units of time. False if
/// the value would change; `to` then holds anything.
bool convert_exactly(ValueView from, ValueRef to);

/// As a fingerprint sees them: all NaNs are equal, and so are both zeros.
bool same_number(ValueView a, ValueView b);

}  // namespace orrery::detail
