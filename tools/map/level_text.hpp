// A finished Land as a level's YAML.
#pragma once

#include "land.hpp"
#include "recipe.hpp"

namespace orrery::maps {

std::string level_text(const Land& land, const Recipe& recipe, bool with_relief);

/// Without control characters, and with U+FFFD for bytes that are not UTF-8.
std::string printable(std::string_view text);

}  // namespace orrery::maps
