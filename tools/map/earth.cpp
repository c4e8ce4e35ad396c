#include "earth.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace orrery::maps {
namespace {

constexpr double radian = std::numbers::pi / 180;
constexpr double equator_radius = 6'378'137;
constexpr double flattening = 1 / 298.257223563;
constexpr double eccentricity_squared = flattening * (2 - flattening);

// Krüger's series for the transverse Mercator to the third order, which is good to a millimetre.
constexpr double n1 = flattening / (2 - flattening);
constexpr double n2 = n1 * n1;
constexpr double n3 = n2 * n1;
constexpr double utm_radius = 0.9996 * equator_radius / (1 + n1) * (1 + n2 / 4 + n2 * n2 / 64);
using Series = std::array<double, 3>;
constexpr Series to_utm{n1 / 2 - 2 * n2 / 3 + 5 * n3 / 16, 13 * n2 / 48 - 3 * n3 / 5,
                        61 * n3 / 240};
constexpr Series from_utm{-n1 / 2 + 2 * n2 / 3 - 37 * n3 / 96, -n2 / 48 - n3 / 15, -17 * n3 / 480};
constexpr Series to_latitude{2 * n1 - 2 * n2 / 3 - 2 * n3, 7 * n2 / 3 - 8 * n3 / 5, 56 * n3 / 15};

Point with_series(Point point, const Series& terms) {
  Point sum = point;
  for (int i = 0; i < 3; ++i) {
    const double k = 2.0 * (i + 1);
    sum.x += terms[i] * std::cos(k * point.y) * std::sinh(k * point.x);
    sum.y += terms[i] * std::sin(k * point.y) * std::cosh(k * point.x);
  }
  return sum;
}

double meridian_of(int zone) { return 6.0 * std::abs(zone) - 183; }
Point false_origin(int zone) { return {500'000, zone < 0 ? 1e7 : 0}; }

/// Metres in a degree of longitude, and in one of latitude.
Point degree_at(double latitude) {
  const double sine = std::sin(latitude * radian);
  const double w = 1 - eccentricity_squared * sine * sine;
  const double across = equator_radius / std::sqrt(w) * radian;
  return {across * std::cos(latitude * radian), across * (1 - eccentricity_squared) / w};
}

}  // namespace

Point Projection::project(EarthSite site) const {
  if (kind == Kind::geographic) return {site.longitude, site.latitude};
  if (kind == Kind::web_mercator) {
    return {equator_radius * site.longitude * radian,
            equator_radius * std::asinh(std::tan(site.latitude * radian))};
  }
  const double eccentricity = std::sqrt(eccentricity_squared);
  const double sine = std::sin(site.latitude * radian);
  const double t = std::sinh(std::atanh(sine) - eccentricity * std::atanh(eccentricity * sine));
  const double turn = (site.longitude - meridian_of(zone)) * radian;
  const Point point = with_series(
      {std::atanh(std::sin(turn) / std::sqrt(1 + t * t)), std::atan2(t, std::cos(turn))}, to_utm);
  return {false_origin(zone).x + utm_radius * point.x, false_origin(zone).y + utm_radius * point.y};
}

EarthSite Projection::site_of(Point point) const {
  if (kind == Kind::geographic) return {point.y, point.x};
  if (kind == Kind::web_mercator) {
    return {std::atan(std::sinh(point.y / equator_radius)) / radian,
            point.x / equator_radius / radian};
  }
  const Point sphere = with_series({(point.x - false_origin(zone).x) / utm_radius,
                                    (point.y - false_origin(zone).y) / utm_radius},
                                   from_utm);
  const double conformal = std::asin(std::sin(sphere.y) / std::cosh(sphere.x));
  return {with_series({0, conformal}, to_latitude).y / radian,
          meridian_of(zone) + std::atan2(std::sinh(sphere.x), std::cos(sphere.y)) / radian};
}

double Projection::metres_a_unit(EarthSite site) const {
  if (kind == Kind::geographic) return degree_at(site.latitude).y;
  return kind == Kind::web_mercator ? std::cos(site.latitude * radian) : 1;
}

EarthSite site_from(EarthSite center, Point metres) {
  const double latitude = center.latitude + metres.y / degree_at(center.latitude).y;
  return {latitude, center.longitude + metres.x / degree_at(latitude).x};
}

Point metres_from(EarthSite center, EarthSite site) {
  return {std::remainder(site.longitude - center.longitude, 360) * degree_at(site.latitude).x,
          (site.latitude - center.latitude) * degree_at(center.latitude).y};
}

}  // namespace orrery::maps
