// What `orrery inspect` says of a file of heights.
#include <cmath>

#include "asset_facts.hpp"

namespace orrery::tool {

Result<Facts> height_facts(const std::filesystem::path& file,
                           std::optional<maps::TileEncoding> encoding) {
  ORRERY_TRY_ASSIGN(const maps::HeightFile heights, maps::load_heights(file, encoding));
  const maps::HeightRange range = heights.range();
  Facts facts;
  facts.text("format", heights.encoding == maps::TileEncoding::terrarium ? "terrarium"
                       : heights.encoding                                ? "terrain-rgb"
                       : heights.format == maps::HeightFormat::srtm      ? "srtm"
                                                                         : "geotiff");
  facts.number("width", heights.size.x);
  facts.number("height", heights.size.y);
  facts.number("voids", range.voids);
  if (!std::isnan(range.mean)) {
    facts.real("min_m", range.least, 7);
    facts.real("max_m", range.most, 7);
    facts.real("mean_m", range.mean, 6);
    facts.number("highest_column", range.highest.x);
    facts.number("highest_row", range.highest.y);
    if (heights.footprint) {
      const EarthSite site =
          heights.footprint->site_of({range.highest.x + 0.5, range.highest.y + 0.5});
      // A grid may claim to lie where its projection has no places.
      if (std::abs(site.latitude) <= 90 && std::abs(site.longitude) <= 360) {
        facts.real("highest_latitude", static_cast<float>(site.latitude), 7);
        facts.real("highest_longitude", static_cast<float>(site.longitude), 7);
      }
    }
  }
  if (!heights.footprint) facts.text("unplaced", heights.footprint.error().message);
  return facts;
}

}  // namespace orrery::tool
