// A finished Land as a shaded map, with its places, a scale and the credit.
#pragma once

#include <orrery/frame/image.hpp>

#include "land.hpp"
#include "recipe.hpp"

namespace orrery::maps {

Result<Image> draw_preview(const Land& land, const Recipe& recipe);

}  // namespace orrery::maps
