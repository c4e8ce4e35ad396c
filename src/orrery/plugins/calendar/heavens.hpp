// Where the sun, the moon and the stars stand. X is east, Y north and Z up. The air's bending of
// light is left out, which is half a degree on the horizon.
#pragma once

#include <orrery/core/transform.hpp>
#include <orrery/plugins/calendar/instant.hpp>

namespace orrery {

struct Heavens {
  static Heavens at(const Instant& when);

  Vec3 sun;  ///< the way to it, of length 1
  Vec3 moon;
  float phase = 0;  ///< of the moon: 0 is new, a quarter is waxing, and a half is full
  Quat stars;       ///< from `toward_star` to the world

  /// The share of the moon's disc that is lit.
  [[nodiscard]] float moon_lit() const { return 0.5F - 0.5F * dot(sun, moon); }
};

/// Only the sun, which is quicker.
Vec3 toward_sun(const Instant& when);

/// From a catalogue's place for the year 2000, in hours and degrees.
Vec3 toward_star(float right_ascension, float declination);

/// Radians above the horizon.
inline float altitude_of(Vec3 way) { return atan2(way.z, length(way.xy())); }

}  // namespace orrery
