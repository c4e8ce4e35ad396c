// The mean motions, and the largest terms that disturb them, are the usual ones of almanacs.
#include <orrery/plugins/calendar/heavens.hpp>

#include <cmath>

namespace orrery {
namespace {

constexpr Vec3 pole_axis{0, 0, 1};
constexpr Vec3 equinox_axis{1, 0, 0};

/// An angle in degrees that grows steadily, as radians within a turn.
float turned_to(double start, double each_day, double days) {
  const double turns = (start + each_day * days) / 360;
  return static_cast<float>(turns - std::floor(turns)) * tau;
}

/// From noon at Greenwich on the first day of 2000.
double since_epoch(double local_days, EarthSite site) {
  return local_days - 0.5 - site.longitude / 360;
}

float sun_anomaly(double days) { return turned_to(357.528, 0.9856003, days); }
float sun_mean_longitude(double days) { return turned_to(280.460, 0.9856474, days); }
float sun_longitude(double days) {
  const float anomaly = sun_anomaly(days);
  return sun_mean_longitude(days) + degrees(1.915F * sin(anomaly) + 0.020F * sin(2 * anomaly));
}

/// From the ecliptic's axes to the world's.
Quat ecliptic_at(const Instant& when) {
  const double orbit = since_epoch(when.orbit, when.site);
  // The mean sun is on the meridian at noon, which is what mean solar time means.
  const float sidereal = sun_mean_longitude(orbit) + turned_to(180, 360, when.days);
  return Quat::around(equinox_axis, degrees(static_cast<float>(when.site.latitude) - 90)) *
         Quat::around(pole_axis, -sidereal - pi / 2) * Quat::around(equinox_axis, degrees(23.437F));
}

}  // namespace

Vec3 toward_sun(const Instant& when) {
  return ecliptic_at(when) * to_vec3(direction(sun_longitude(since_epoch(when.orbit, when.site))));
}

Heavens Heavens::at(const Instant& when) {
  const double orbit = since_epoch(when.orbit, when.site);
  // The moon keeps its month of real days, however long the year is.
  const double days = since_epoch(when.days, when.site);
  const float anomaly = turned_to(134.963, 13.06499295, days);
  const float from_node = turned_to(93.272, 13.22935024, days);
  const float apart = turned_to(297.850, 12.19074912, days);
  const float longitude = turned_to(218.316, 13.17639648, days) +
                          degrees(6.289F * sin(anomaly) + 1.274F * sin(2 * apart - anomaly) +
                                  0.658F * sin(2 * apart) + 0.214F * sin(2 * anomaly) -
                                  0.186F * sin(sun_anomaly(days)) - 0.114F * sin(2 * from_node));
  const float latitude =
      degrees(5.128F * sin(from_node) + 0.281F * sin(anomaly + from_node) +
              0.278F * sin(anomaly - from_node) + 0.173F * sin(2 * apart - from_node));
  const float ahead = longitude - sun_longitude(days);

  const Quat ecliptic = ecliptic_at(when);
  const float sun = sun_longitude(orbit);
  const Vec3 from_middle =
      ecliptic * to_vec3(direction(sun + ahead) * cos(latitude), sin(latitude));
  constexpr float earth_radius = 1 / 60.3F;  // of the moon's distance
  const Quat precession = Quat::around(pole_axis, turned_to(0, 50.29 / 3600 / real_year, orbit));
  return {ecliptic * to_vec3(direction(sun)), normalized(from_middle - pole_axis * earth_radius),
          wrap(ahead / tau, 1),
          ecliptic * precession * Quat::around(equinox_axis, degrees(-23.439F))};
}

Vec3 toward_star(float right_ascension, float declination) {
  const Vec2 lean = direction(degrees(declination));
  return to_vec3(direction(degrees(15 * right_ascension)) * lean.x, lean.y);
}

}  // namespace orrery
