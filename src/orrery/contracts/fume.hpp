// Smoke, steam and dust, as whatever makes them tells of them.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// An event: something has been let into the air. The Smoke plugin makes a puff of it.
struct Fume {
  enum class Kind : std::uint8_t { smoke, steam, dust };

  Kind kind = Kind::smoke;
  Vec3 point;
  float radius = 0.2F;
  Color color = rgb(0x808080);  ///< its alpha is how thick it is
  Vec3 velocity;
};

}  // namespace orrery
