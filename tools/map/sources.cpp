#include "sources.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace orrery::maps {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view public_tiles =
    "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png";
constexpr std::string_view public_credit =
    "Heights: Mapzen's Terrain Tiles, from data of the U.S. Geological Survey (3DEP, SRTM, "
    "GMTED2010), NOAA (ETOPO1), the EU's Copernicus programme (EU-DEM) and national surveys. Each "
    "region's notice is at https://github.com/tilezen/joerd/blob/master/docs/attribution.md";

std::set<fs::path> entries_of(const fs::path& folder) {
  std::set<fs::path> entries;
  std::error_code ignored;
  for (fs::directory_iterator entry(folder, ignored); entry != fs::directory_iterator();
       entry.increment(ignored)) {
    if (!entry->path().filename().string().starts_with('.')) entries.insert(entry->path());
  }
  return entries;
}

bool is_zoom_folder(const fs::path& path) {
  const std::string name = path.filename().string();
  std::error_code ignored;
  return name.size() <= 2 && name.find_first_not_of("0123456789") == std::string::npos &&
         is_directory(path, ignored);
}

/// Its GeoTIFF files, and the SRTM squares that the map needs.
Result<std::vector<fs::path>> files_in(const fs::path& folder, const RecipeFile& file) {
  std::vector<fs::path> found;
  std::map<std::string, fs::path> squares;
  for (const fs::path& path : entries_of(folder)) {
    const std::optional<HeightFormat> format = height_format_of(path);
    if (format == HeightFormat::geotiff) found.push_back(path);
    if (format != HeightFormat::srtm) continue;
    std::string name = path.filename().string().substr(0, 7);
    for (char& letter : name) letter = static_cast<char>(std::toupper(letter & 0xff));
    squares.emplace(name, path);
  }
  if (found.empty() && squares.empty()) {
    return file["heights"].error(
        fmt::format("{} has no .hgt or .tif files, and no tiles as ZOOM/X/Y.png.", folder.string()),
        ErrorCode::not_found);
  }
  const bool needs_all = found.empty() && file.recipe.voids == Voids::fill;
  const auto [low, high] = extent_of(file.recipe);
  const auto whole = [](double degrees) { return static_cast<int>(std::floor(degrees)); };
  for (int north = whole(low.latitude); north <= whole(high.latitude); ++north) {
    for (int east = whole(low.longitude); east <= whole(high.longitude); ++east) {
      const std::string name = srtm_name(north, (east + 540) % 360 - 180);
      if (const auto square = squares.find(name); square != squares.end()) {
        found.push_back(square->second);
      } else if (needs_all) {
        return file["heights"].error(
            fmt::format("the map needs {}.hgt, which is not in {}. Add it or move the map, or give "
                        "`voids: sea` if that square is open sea.",
                        name, folder.string()),
            ErrorCode::not_found);
      }
    }
  }
  return found;
}

Result<Sources> load_files(const std::vector<fs::path>& paths, const RecipeFile& file) {
  Sources sources{.paths = paths};
  std::int64_t samples = 0;
  std::set<std::string> credits;
  for (const fs::path& path : paths) {
    ORRERY_TRY_ASSIGN(HeightFile heights, load_heights(path, file.recipe.encoding));
    ORRERY_TRY(in_file(path.string(), heights.footprint));
    samples += std::ssize(heights.metres);
    if (samples > 2 * most_height_samples) {
      return file["heights"].error(
          fmt::format("these files have more than {} samples. List only those that the map needs.",
                      2 * most_height_samples),
          ErrorCode::too_large);
    }
    credits.insert(heights.credit.empty() ? fmt::format("Heights: {}.", path.filename().string())
                                          : heights.credit);
    sources.files.push_back(std::move(heights));
  }
  for (const std::string& credit : credits)
    sources.credit += (sources.credit.empty() ? "" : " ") + credit;
  return sources;
}

}  // namespace

Extent extent_of(const Recipe& recipe) {
  const Point last{recipe.cells.x - 1.0, recipe.cells.y - 1.0};
  const EarthSite south = recipe.site_at({last.x, 0});
  const EarthSite north = recipe.site_at(last);
  const double east = std::max(south.longitude, north.longitude);
  return {{south.latitude, 2 * recipe.center.longitude - east}, {north.latitude, east}};
}

Result<Sources> find_sources(const RecipeFile& file, const Progress& progress) {
  const std::vector<std::string>& given = file.recipe.heights;
  if (given.empty() || given == std::vector{std::string(public_tiles)}) {
    ORRERY_TRY_ASSIGN(Sources sources, find_tiles(file, std::string(public_tiles), progress));
    sources.credit = public_credit;
    return sources;
  }
  std::vector<fs::path> paths;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const fs::path path = file.path.parent_path() / given[i];
    std::error_code ignored;
    std::string pattern;
    if (given[i].find("://") != std::string::npos) {
      pattern = given[i];
    } else if (given[i].find("{z}") != std::string::npos) {
      pattern = path.string();
    } else if (!exists(path, ignored)) {
      return file["heights"][i].error(
          fmt::format("there is no file or folder {}. Paths start from the recipe's folder.",
                      path.string()),
          ErrorCode::not_found);
    } else if (!is_directory(path, ignored)) {
      paths.push_back(path);
    } else if (std::ranges::any_of(entries_of(path), is_zoom_folder)) {
      pattern = (path / "{z}/{x}/{y}.png").string();
    } else {
      ORRERY_TRY_ASSIGN(const std::vector<fs::path> inside, files_in(path, file));
      paths.insert(paths.end(), inside.begin(), inside.end());
    }
    if (pattern.empty()) continue;
    if (given.size() > 1)
      return file["heights"][i].error("a set of tiles must be the only source. Remove the others.");
    return find_tiles(file, pattern, progress);
  }
  return load_files(paths, file);
}

}  // namespace orrery::maps
