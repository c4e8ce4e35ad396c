// Heat: how much of it falls on a place. For what it feeds on, see fuel.hpp.
#pragma once

#include <orrery/contracts/provided.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// Take it as `Provided<Heat>`. The Fire provides it; without one, nothing is hot.
class Heat {
 public:
  Heat() = default;
  Heat(const Heat&) = default;
  Heat& operator=(const Heat&) = default;
  virtual ~Heat() = default;

  /// Whether there is none anywhere, so that a caller may skip asking.
  [[nodiscard]] virtual bool is_cold() const { return true; }
  /// Kilowatts on a square metre of a ball there. Skin hurts from 2, and a flame gives about 100.
  [[nodiscard]] virtual float flux(Vec3 /*point*/, float /*radius*/) const { return 0; }
  /// Whether any may fall within a box.
  [[nodiscard]] virtual bool reaches(const Bounds& /*box*/) const { return false; }
};

}  // namespace orrery
