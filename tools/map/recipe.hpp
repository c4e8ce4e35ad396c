// A recipe: which stretch of the Earth becomes a level, and what is on it. docs/maps.md has the
// format.
#pragma once

#include <map>

#include <orrery/codec/node.hpp>
#include <orrery/plugins/bridges/bridges.hpp>

#include "height_file.hpp"

namespace orrery::maps {

/// One of the two. A file may give `at` alone.
struct Spot {
  std::optional<EarthSite> at;
  std::optional<Int2> cell;
};

/// A cell gets the kind of the first rule that it meets. Heights and slopes are the real ones.
struct GroundRule {
  std::string kind;
  std::optional<float> above;  ///< metres
  std::optional<float> below;
  std::optional<float> steeper_than;  ///< rise over run
  std::optional<float> flatter_than;
  bool coast = false;  ///< only beside the sea
};

/// Where a river comes onto the map.
struct Inflow {
  std::optional<EarthSite> at;
  std::optional<Int2> cell;
  float catchment = 0;  ///< square kilometres beyond the map
};

/// The square kilometres that must drain through a cell.
struct Catchments {
  std::optional<float> brook;
  std::optional<float> stream;
  std::optional<float> river;
};

enum class Fordable : std::uint8_t { none, brook, stream, river };

struct RoadRules {
  float grade = 0.15F;              ///< rise over run, in the level
  std::optional<float> earthworks;  ///< metres that a road may lie above or below the land
  Fordable ford = Fordable::brook;  ///< the largest watercourse that needs no bridge
};

/// A file may give `through` alone.
struct Itinerary {
  std::vector<std::string> through;
  std::optional<float> grade;
};

enum class Voids : std::uint8_t { fill, sea };

struct Recipe {
  EarthSite center;
  Int2 cells{128, 128};
  float cell_size = 90;  ///< metres
  float exaggeration = 1;

  std::vector<std::string> heights;  ///< files, a folder or a template; none for the public tiles
  std::optional<TileEncoding> encoding;
  std::optional<int> zoom;
  Voids voids = Voids::fill;
  std::string credit;

  bool sea = true;
  bool lakes = true;
  std::vector<GroundRule> ground;
  std::map<std::string, CellKind> kinds;
  Catchments rivers;
  std::vector<Inflow> inflows;

  std::map<std::string, Spot> places;
  std::vector<Itinerary> routes;
  RoadRules roads;
  std::map<std::string, BridgeType> bridges;

  [[nodiscard]] Grid grid() const { return {Tiling::square, cells, cell_size, {}}; }
  /// Of a point in cells, where the first one's centre is {0, 0}.
  [[nodiscard]] EarthSite site_at(Point cell) const;
  /// It may be off the map.
  [[nodiscard]] Int2 cell_of(const Spot& spot) const;
};

/// A place in a recipe's file, or the nearest above it that is there.
struct Mention {
  const Node* node;
  const std::filesystem::path* file;

  Mention operator[](std::string_view key) const;
  Mention operator[](std::size_t index) const;
  [[nodiscard]] Error error(std::string message, ErrorCode code = ErrorCode::malformed) const;
};

/// It has no mistakes, and all three catchments, `earthworks`, the kinds and the bridges are there.
struct RecipeFile {
  std::filesystem::path path;
  Node node;
  Recipe recipe;

  Mention operator[](std::string_view key) const { return Mention{&node, &path}[key]; }
};

Result<RecipeFile> load_recipe(const std::filesystem::path& path);
std::vector<Error> mistakes_in(const RecipeFile& file);

}  // namespace orrery::maps
