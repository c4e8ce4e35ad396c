// Finds the height files that cover a recipe's map: on disk, in the cache or on a server.
#pragma once

#include <functional>

#include "recipe.hpp"

namespace orrery::maps {

/// Told before the first download, and after each.
using Progress = std::function<void(int done, int all)>;

struct Sources {
  std::vector<HeightFile> files;  ///< each has a footprint; the first to cover a place counts
  std::vector<std::filesystem::path> paths;
  std::string credit;
};

/// The centres of a map's cells lie within these. Longitudes may pass 180.
struct Extent {
  EarthSite south_west;
  EarthSite north_east;
};
Extent extent_of(const Recipe& recipe);

Result<Sources> find_sources(const RecipeFile& file, const Progress& progress);

/// `pattern` is a URL or a path, with {z}, {x} and {y} in it. The tiles are joined into one file.
Result<Sources> find_tiles(const RecipeFile& file, const std::string& pattern,
                           const Progress& progress);

}  // namespace orrery::maps
