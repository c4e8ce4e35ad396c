// LDtk's levels as a TiledMap, the form that MapGeometry, MapPicture and make_level take.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <orrery/assets/tiled/map.hpp>

namespace orrery {

struct LdtkProject;

/// Which levels make the map. They keep their places relative to one another.
struct LevelChoice {
  std::string world;                ///< empty for that of the first of `levels`, or else the first
  std::vector<std::string> levels;  ///< names or iids; empty for all of the world
  std::optional<int> depth;         ///< only those at this depth
};

Result<TiledMap> make_map(const LdtkProject& project, const LevelChoice& choice = {});

/// A Tiled map, or the first world of an LDtk project: `assets.load("cave.ldtk", load_map)`.
Result<TiledMap> load_map(const std::filesystem::path& file);

}  // namespace orrery
