// How the values of a type that only a file describes lie in memory.
#pragma once

#include <deque>

#include <orrery/codec/detail/binary.hpp>

namespace orrery::detail {

/// Gives types that have their kinds, their parts and (for numbers) their sizes all the rest:
/// layout, operations, leaves and slots. Their parts must be among them.
Result<> complete_foreign(std::deque<Type>& types, Allowance& allowance);

}  // namespace orrery::detail
