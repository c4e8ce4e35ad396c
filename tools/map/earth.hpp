// Flat coordinates for places on the Earth: the grids of height files, and that of a level.
// The datum is WGS 84.
#pragma once

#include <cstdint>

#include <orrery/contracts/site.hpp>

namespace orrery::maps {

/// East and north, in a projection's own units.
struct Point {
  double x = 0;
  double y = 0;
};

inline constexpr double equator_metres = 40'075'016.685578488;

struct Projection {
  enum class Kind : std::uint8_t { geographic, web_mercator, utm };

  Kind kind = Kind::geographic;  ///< in degrees; the others are in metres
  int zone = 0;                  ///< of UTM; below 0 in the south

  [[nodiscard]] Point project(EarthSite site) const;
  [[nodiscard]] EarthSite site_of(Point point) const;
  /// On the ground, of a unit northwards.
  [[nodiscard]] double metres_a_unit(EarthSite site) const;
};

/// Metres from `center` along its meridian, and then along a parallel. Longitudes may pass 180.
EarthSite site_from(EarthSite center, Point metres);
Point metres_from(EarthSite center, EarthSite site);

}  // namespace orrery::maps
