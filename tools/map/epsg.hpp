// What the codes in a GeoTIFF file stand for, as of version 13.101 of the EPSG Dataset.
// It transforms nothing: a datum is either near enough to WGS 84 or refused.
#pragma once

#include <optional>

namespace orrery::maps::epsg {

/// Of a unit of length. Empty for any other code, and for the rare units.
std::optional<double> metres_in(int unit);

struct VerticalAxis {
  double metres = 1;  ///< in its unit
  bool is_depth = false;
};
/// Metres upwards, unless the vertical system is known to differ.
VerticalAxis axis_of(int vertical_system);

/// Whether it has the ellipsoid of WGS 84 or GRS 80 and the meridian of Greenwich, and is not known
/// to lie 5 m or more from WGS 84.
bool system_is_like_wgs84(int geographic_system);
bool datum_is_like_wgs84(int datum);

}  // namespace orrery::maps::epsg
