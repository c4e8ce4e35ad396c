// The map maker: from a recipe to a level and its preview. docs/maps.md is its guide.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery::maps {

struct MapOrder {
  std::filesystem::path recipe;
  std::filesystem::path level;
  std::filesystem::path preview;  ///< empty for none
  bool flat = false;
  /// Told before the first download, and after each.
  std::function<void(int done, int all)> progress = [](int, int) {};
};

/// Gives lines that tell what was made. After a failure, the level is as it was.
Result<std::vector<std::string>> make_map(const MapOrder& order);

}  // namespace orrery::maps
