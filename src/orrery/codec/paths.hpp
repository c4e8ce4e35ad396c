// Finds a part of a reflected value by a path of names.
#pragma once

#include <orrery/core/result.hpp>
#include <orrery/core/value.hpp>

namespace orrery {

/// The part of a value at a path such as "hero.speed" or "drops.2.place". A number counts the
/// elements or entries of a container; what an optional or a variant holds is its part 0.
Result<ValueRef> field_at(ValueRef whole, std::string_view path);
Result<ValueView> field_at(ValueView whole, std::string_view path);

}  // namespace orrery
