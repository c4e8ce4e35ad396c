// A box as Collision works on it during one tick.
#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/plugins/collision/detail/quad.hpp>
#include <orrery/plugins/space/layers.hpp>

namespace orrery::detail::collision {

inline constexpr std::uint32_t none = 0xffffffff;

/// One cache line, whose first four fields are read as two Quads. Nothing writes to an immovable
/// one, so threads may share those.
struct alignas(64) Body {
  Vec2 start;
  Vec2 end;  ///< where Motion left it, and then where it is pushed; not wrapped again until last
  Vec2 half;
  Vec2 velocity;
  Entity entity;
  Layers layers;
  Layers hits;  ///< none unless it is a Collider
  float inverse_mass;
  float restitution;
  std::uint32_t brace = none;  ///< its record of edges and tiles, in its solver
  std::uint8_t traits;
  std::uint8_t marks = 0;
  std::uint8_t pins = 0;    ///< a bit for each Face on which it is pressed against the immovable
  std::uint8_t degree = 0;  ///< how many of its links have met, up to 2

  static constexpr std::uint8_t has_velocity = 1;
  static constexpr std::uint8_t has_height = 2;

  static constexpr std::uint8_t pushed = 1;
  static constexpr std::uint8_t unsearched = 2;  ///< pushed since it looked for immovable boxes
  static constexpr std::uint8_t straddles = 4;   ///< linked, at any remove, to another solver's

  [[nodiscard]] bool movable() const { return inverse_mass > 0; }
  [[nodiscard]] Vec2 travel() const { return end - start; }
};

/// Metres. Boxes whose gap or overlap is within this are touching. It is a little of the smaller
/// size, and a few times the spacing of floats at the sum of their distances from the origin.
inline Quad slop_for(Quad smaller_half, Quad distances) {
  return least(least(smaller_half, across(smaller_half)), all(0.5F)) * all(0.002F) +
         distances * all(0x1p-22F);
}

inline Vec2 slop_of(const Body& body) {
  const Quad far = magnitudes(load_quad(&body.start.x));
  const Quad half = low_half(&body.half.x);
  const Quad slop = slop_for(half, 2 * (most(far, highs(far, far)) + half));
  return {slop[0], slop[1]};
}

}  // namespace orrery::detail::collision
