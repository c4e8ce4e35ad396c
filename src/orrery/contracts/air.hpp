// The Air: what everything that the wind moves asks. Take it as `Provided<Air>`. The Weather
// provides it; without one it is still and mild.
#pragma once

#include <orrery/contracts/provided.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

class Air {
 public:
  Air() = default;
  Air(const Air&) = default;
  Air& operator=(const Air&) = default;
  virtual ~Air() = default;

  /// Metres a second, at a point now or some seconds of play from now.
  [[nodiscard]] Vec3 wind(Vec3 point, float later = 0) const { return wind_at(point, later); }
  /// Whether there is no weather at all, so that a caller may skip asking.
  [[nodiscard]] virtual bool is_still() const { return true; }
  /// How hard it rains, from 0 to 1. Snow does not count.
  [[nodiscard]] virtual float rain() const { return 0; }
  /// How fast it wets things, likewise. Snow does count, as it falls and as it lies.
  [[nodiscard]] virtual float damp() const { return rain(); }
  /// Degrees Celsius.
  [[nodiscard]] virtual float temperature(Vec3 /*point*/) const { return 15; }

 private:
  [[nodiscard]] virtual Vec3 wind_at(Vec3 /*point*/, float /*later*/) const { return {}; }
};

/// Makes the air round an entity's Position warmer, and that air rises.
struct Updraught {
  float degrees = 30;  ///< above the air's own
  float radius = 1;    ///< metres
};

/// A box round an entity's Position that shelters what is behind it. The Ground's walls need none.
struct Windbreak {
  Vec3 size{1, 1, 1};
};

}  // namespace orrery
