// Files of heights: Terrarium and Terrain-RGB tiles, SRTM and GeoTIFF.
#pragma once

#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <orrery/core/result.hpp>
#include <orrery/core/vector.hpp>

#include "earth.hpp"

namespace orrery::maps {

enum class HeightFormat : std::uint8_t { tile, srtm, geotiff };
enum class TileEncoding : std::uint8_t { terrarium, terrain_rgb };

inline constexpr float void_height = std::numeric_limits<float>::quiet_NaN();
inline constexpr std::int64_t most_height_samples = 1 << 27;

/// From the deepest trench to the highest peak, with a margin.
constexpr bool is_earthly(float metres) { return metres > -11'500 && metres < 9'500; }

/// Where samples lie. In pixel coordinates, the first one is at {0.5, 0.5}.
struct Footprint {
  Projection projection;
  Point corner;  ///< of the first pixel
  Point step;    ///< to the next column and the next row

  [[nodiscard]] EarthSite site_of(Point pixel) const {
    return projection.site_of({corner.x + pixel.x * step.x, corner.y + pixel.y * step.y});
  }
};

/// Without the voids. If there is nothing else, the heights are NaN.
struct HeightRange {
  float least = void_height;
  float most = void_height;
  float mean = void_height;
  Int2 highest;  ///< the column and row of the first such
  std::int64_t voids = 0;
};

struct HeightFile {
  HeightFormat format = HeightFormat::tile;
  std::optional<TileEncoding> encoding;
  Int2 size;
  std::vector<float> metres;  ///< row by row as in the file; NaN is a void
  /// Or why it is not known.
  Result<Footprint> footprint = Error{ErrorCode::not_found, "its place is not known."};
  std::string credit;  ///< if the file or its format tells

  [[nodiscard]] float at(int column, int row) const {
    return metres[static_cast<std::size_t>(row) * size.x + column];
  }
  [[nodiscard]] HeightRange range() const;
};

struct TileAddress {
  int zoom = 0;
  int x = 0;
  int y = 0;  ///< from the north
};
inline constexpr int deepest_zoom = 22;

Footprint footprint_of(TileAddress tile, int pixels_a_side);
/// Such as "N44W072", for the square with that south-west corner.
std::string srtm_name(int latitude, int longitude);

/// By the name's ending.
std::optional<HeightFormat> height_format_of(const std::filesystem::path& file);
/// Without an encoding, a tile's is told from its values.
Result<HeightFile> load_heights(const std::filesystem::path& file,
                                std::optional<TileEncoding> encoding = {});
Result<HeightFile> decode_tile(std::string_view bytes, std::optional<TileEncoding> encoding);
Result<HeightFile> load_geotiff(const std::filesystem::path& file);

}  // namespace orrery::maps
