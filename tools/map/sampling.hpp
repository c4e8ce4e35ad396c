// From height files to one height for each cell of a map, with the voids filled.
#pragma once

#include <span>

#include "recipe.hpp"

namespace orrery::maps {

/// Real metres, by the number of the cell.
struct Samples {
  std::vector<float> mean;   ///< over the cell
  std::vector<float> plain;  ///< of the pixel at its centre, which keeps the edges of flat water
  float pixel = 0;           ///< metres: the size of one in the data
  int voids = 0;             ///< cells that had no data
};

Result<Samples> sample_heights(const RecipeFile& file, std::span<const HeightFile> sources);

}  // namespace orrery::maps
