// The first of two passes over a YAML text. It keeps no values, so that a document beyond the
// limits is refused before it takes memory.
#pragma once

#include <string_view>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery::detail {

/// Checks the syntax, the limits and the slips that leave the structure in doubt. For each anchor,
/// in the order of the text, it tells whether an alias refers to it.
Result<std::vector<bool>> survey_yaml(std::string_view text);

}  // namespace orrery::detail
