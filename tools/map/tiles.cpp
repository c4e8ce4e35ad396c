// Sets of Web Mercator tiles: which of them a map needs, their cache, and how they are joined.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <orrery/core/file.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/saves/detail/disk.hpp>

#include "download.hpp"
#include "sources.hpp"

namespace orrery::maps {
namespace {

namespace fs = std::filesystem;

constexpr int most_tiles = 1024;
/// That of the public tiles.
constexpr int deepest_zoom_unasked = 15;

struct TileBlock {
  TileAddress first;  ///< its x may lie beyond the date line
  Int2 count;

  [[nodiscard]] std::int64_t size() const { return std::int64_t{count.x} * count.y; }
  [[nodiscard]] TileAddress operator[](int number) const {
    const int around = 1 << first.zoom;
    return {first.zoom, (first.x + number % count.x + around) % around, first.y + number / count.x};
  }
};

TileBlock block_for(const Recipe& recipe, int zoom) {
  const auto tile_at = [&](EarthSite site) {
    const Point point = Projection{Projection::Kind::web_mercator}.project(site);
    return Int2{static_cast<int>(std::floor((0.5 + point.x / equator_metres) * (1 << zoom))),
                static_cast<int>(std::floor((0.5 - point.y / equator_metres) * (1 << zoom)))};
  };
  const Int2 low = tile_at(extent_of(recipe).south_west);
  const Int2 high = tile_at(extent_of(recipe).north_east);
  return {{zoom, low.x, high.y}, {high.x - low.x + 1, low.y - high.y + 1}};
}

/// The first at which a pixel of a 256-pixel tile is no larger than a cell.
int fitting_zoom(const Recipe& recipe) {
  const double around =
      equator_metres * Projection{Projection::Kind::web_mercator}.metres_a_unit(recipe.center);
  return std::clamp(static_cast<int>(std::ceil(std::log2(around / 256 / recipe.cell_size))), 0,
                    deepest_zoom);
}

std::string filled_in(std::string pattern, TileAddress tile) {
  for (const auto& [mark, number] : {std::pair{"{z}", tile.zoom}, {"{x}", tile.x}, {"{y}", tile.y}})
    for (std::size_t at = 0; (at = pattern.find(mark, at)) != std::string::npos;)
      pattern.replace(at, 3, std::to_string(number));
  return pattern;
}

bool has_tile(const std::string& pattern, TileAddress tile) {
  std::error_code ignored;
  return fs::exists(filled_in(pattern, tile), ignored);
}

int count_present(const std::string& pattern, const TileBlock& block) {
  int present = 0;
  for (int i = 0; i < block.size(); ++i) present += has_tile(pattern, block[i]) ? 1 : 0;
  return present;
}

/// The one that has most of the map; of equals, the fitting one, then finer ones, then coarser.
int best_zoom_on_disk(const Recipe& recipe, const std::string& pattern) {
  const int fitting = fitting_zoom(recipe);
  int best = fitting;
  double most = 0;
  for (int i = 0; i <= deepest_zoom && most < 1; ++i) {
    const int zoom = fitting + i <= deepest_zoom ? fitting + i : deepest_zoom - i;
    const TileBlock block = block_for(recipe, zoom);
    if (block.size() > most_tiles) continue;
    const double share = count_present(pattern, block) / static_cast<double>(block.size());
    if (share > most) best = zoom;
    most = std::max(most, share);
  }
  return best;
}

/// The pattern of the paths in which a server's tiles are kept.
Result<std::string> cache_for(const std::string& url) {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  const bool has_own = cache != nullptr && fs::path(cache).is_absolute();
  if (!has_own && (home == nullptr || *home == '\0')) {
    return Error{ErrorCode::cannot_write,
                 "there is no folder to keep tiles in. Set XDG_CACHE_HOME or HOME."};
  }
  return ((has_own ? fs::path(cache) : fs::path(home) / ".cache") / "orrery/tiles" /
          fmt::format("{:016x}", hash_text(url)) / "{z}/{x}/{y}.png")
      .string();
}

/// Into the cache, unless they are there and whole.
Result<> download_tiles(const RecipeFile& file, const std::string& url, const std::string& cache,
                        const TileBlock& block, const Progress& progress) {
  const Recipe& recipe = file.recipe;
  std::vector<TileAddress> wanted;
  for (int i = 0; i < block.size(); ++i) {
    if (!load_heights(filled_in(cache, block[i]), recipe.encoding)) wanted.push_back(block[i]);
  }
  if (wanted.empty()) return {};
  const auto is_tile = [&](std::string_view bytes) -> Result<> {
    ORRERY_TRY(decode_tile(bytes, recipe.encoding));
    return {};
  };
  Downloader downloader;
  const int all = static_cast<int>(wanted.size());
  for (int done = 0; done < all; ++done) {
    progress(done, all);
    const Result<std::string> bytes = downloader.fetch(filled_in(url, wanted[done]), is_tile);
    if (!bytes) {
      const bool is_absent = bytes.error().code == ErrorCode::not_found;
      if (is_absent && recipe.voids == Voids::sea) continue;
      return file["heights"].error(
          bytes.error().message +
              (is_absent ? " Check the address, or give a lower `zoom`."
                         : " The tiles that came are kept, so another run goes on from here."),
          bytes.error().code);
    }
    const fs::path path = filled_in(cache, wanted[done]);
    std::error_code told_below;
    create_directories(path.parent_path(), told_below);
    ORRERY_TRY(detail::replace_file(path, *bytes));
  }
  progress(all, all);
  return {};
}

Result<Sources> join_tiles(const RecipeFile& file, const std::string& pattern,
                           const TileBlock& block) {
  const int present = count_present(pattern, block);
  Sources sources;
  HeightFile whole;
  int side = 0;
  for (int i = 0; i < block.size(); ++i) {
    const std::string path = filled_in(pattern, block[i]);
    if (!has_tile(pattern, block[i])) {
      if (file.recipe.voids == Voids::sea && present > 0) continue;
      return file["heights"].error(
          present == 0
              ? fmt::format("the map is outside the data: no tile of it is there, such as {}. "
                            "Check `center`, which has the latitude first.",
                            path)
              : fmt::format("the tile {} is missing ({} of the {} that the map needs are there). "
                            "Add it, or move or shrink the map.",
                            path, present, block.size()),
          ErrorCode::not_found);
    }
    ORRERY_TRY_ASSIGN(const std::string bytes, read_file(path));
    ORRERY_TRY_ASSIGN(const HeightFile tile,
                      in_file(path, decode_tile(bytes, file.recipe.encoding)));
    if (side == 0) {
      side = tile.size.x;
      if (block.size() * side * side > most_height_samples)
        return file["zoom"].error("the tiles have too many pixels. Give a lower `zoom`.");
      whole.size = {block.count.x * side, block.count.y * side};
      whole.metres.resize(block.size() * side * side, void_height);
      whole.footprint = footprint_of(block.first, side);
    }
    if (tile.size != Int2{side, side}) {
      return Error{ErrorCode::malformed,
                   fmt::format("it has {} by {} pixels. Tiles must be square and of one size.",
                               tile.size.x, tile.size.y),
                   {path}};
    }
    const Int2 corner{i % block.count.x * side, i / block.count.x * side};
    for (int row = 0; row < side; ++row) {
      std::copy_n(&tile.metres[row * side], side,
                  &whole.metres[(corner.y + row) * whole.size.x + corner.x]);
    }
    sources.paths.emplace_back(path);
    whole.encoding = tile.encoding;
  }
  sources.credit = whole.encoding == TileEncoding::terrarium ? "Heights: Terrarium tiles"
                                                             : "Heights: Terrain-RGB tiles";
  sources.files.push_back(std::move(whole));
  return sources;
}

}  // namespace

Result<Sources> find_tiles(const RecipeFile& file, const std::string& pattern,
                           const Progress& progress) {
  const Recipe& recipe = file.recipe;
  const bool is_url = pattern.starts_with("http://") || pattern.starts_with("https://");
  if (!is_url && pattern.find("://") != std::string::npos)
    return file["heights"].error(
        "give a path, or an address that begins with https:// or http://.");
  for (const std::string_view mark : {"{z}", "{x}", "{y}"}) {
    if (pattern.find(mark) != std::string::npos) continue;
    return file["heights"].error(fmt::format(
        "this has no {}. Give the address of any tile, ending as in /{{z}}/{{x}}/{{y}}.png.",
        mark));
  }
  const Extent extent = extent_of(recipe);
  if (std::max(extent.north_east.latitude, -extent.south_west.latitude) > 85.05) {
    return file["center"].error(
        "the map is outside the data: tiles end at 85 degrees north and south. Use a GeoTIFF.");
  }
  const int zoom = recipe.zoom ? *recipe.zoom
                   : is_url    ? std::min(fitting_zoom(recipe), deepest_zoom_unasked)
                               : best_zoom_on_disk(recipe, pattern);
  const TileBlock block = block_for(recipe, zoom);
  if (block.size() > most_tiles) {
    return file["zoom"].error(
        fmt::format("at zoom {} the map needs {} tiles, and the limit is {}. Give a lower `zoom`.",
                    zoom, block.size(), most_tiles),
        ErrorCode::too_large);
  }
  std::string on_disk = pattern;
  std::string origin;
  if (is_url) {
    ORRERY_TRY_ASSIGN(on_disk, cache_for(pattern));
    ORRERY_TRY(download_tiles(file, pattern, on_disk, block, progress));
    const std::string host = without_secrets(pattern).substr(pattern.find("://") + 3);
    origin = " from " + host.substr(0, host.find('/'));
  }
  ORRERY_TRY_ASSIGN(Sources sources, join_tiles(file, on_disk, block));
  sources.credit += origin + ".";
  return sources;
}

}  // namespace orrery::maps
