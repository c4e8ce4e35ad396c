// From a Sprite to the corners of its Quad.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include <orrery/frame/quad.hpp>
#include <orrery/frame/sprite.hpp>

namespace orrery::detail {

/// The unit vector at an angle, to within 1e-6 for one turn either way. Unlike `direction`, it is
/// exact at quarter turns, and cheap enough for every sprite. It has no branch to mispredict.
inline Vec2 heading(float angle) {
  constexpr float rounder = 0x1.8p23F;  // adding it leaves the nearest integer in the low bits
  const float quarters = angle / (pi / 2);
  const float shifted = quarters + rounder;
  const float x = (quarters - (shifted - rounder)) * (pi / 2);
  const float square = x * x;
  const auto sine = std::bit_cast<std::uint32_t>(
      x + x * square * (-1.0F / 6 + square * (1.0F / 120 - square * (1.0F / 5040))));
  const auto cosine = std::bit_cast<std::uint32_t>(
      1 +
      square * (-0.5F + square * (1.0F / 24 + square * (-1.0F / 720 + square * (1.0F / 40320)))));
  const auto quadrant = std::bit_cast<std::uint32_t>(shifted);
  const std::uint32_t exchange = (sine ^ cosine) & (0 - (quadrant & 1));
  return {std::bit_cast<float>(cosine ^ exchange ^ ((quadrant + 1) & 2) << 30),
          std::bit_cast<float>(sine ^ exchange ^ (quadrant & 2) << 30)};
}

/// `up` is 1 where Y runs up the screen, and -1 where it runs down.
[[gnu::always_inline]] inline Quad quad_of(const Sprite& sprite, float up) {
  // Fractions of the box, from the pivot, at which the picture's sides lie.
  const auto mirrored = static_cast<float>(has(sprite.flip, Flip::horizontal));
  const auto upended = static_cast<float>(has(sprite.flip, Flip::vertical));
  const float left = (mirrored - sprite.pivot.x) * sprite.size.x;
  const float right = (1 - mirrored - sprite.pivot.x) * sprite.size.x;
  const float top = (1 - upended - sprite.pivot.y) * sprite.size.y;
  const float bottom = (upended - sprite.pivot.y) * sprite.size.y;
  const Vec2 turn = sprite.rotation == 0 ? Vec2{1, 0} : heading(sprite.rotation);
  const Vec2 across{turn.x, turn.y * up};
  const Vec2 upward{-turn.y, turn.x * up};
  const auto corner = [&](float x, float y) { return sprite.position + (across * x + upward * y); };
  Quad quad{corner(left, top), corner(right, top), corner(left, bottom), sprite.z, sprite.tint};
  if (has(sprite.flip, Flip::diagonal)) std::swap(quad.top_right, quad.bottom_left);
  return quad;
}

/// False when a corner is infinite or NaN.
inline bool is_finite(const Quad& quad) {
  const Vec2 sum = quad.top_left + quad.top_right + quad.bottom_left;
  return magnitude(sum.x + sum.y) < __builtin_inff();
}

}  // namespace orrery::detail
