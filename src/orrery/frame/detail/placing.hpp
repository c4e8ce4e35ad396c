// From a Sprite to the corners of its Quad.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <orrery/frame/detail/quad.hpp>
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

/// Two points, in one vector register of any processor.
using PointPair [[gnu::vector_size(16)]] = float;

inline PointPair twice(Vec2 point) { return PointPair{point.x, point.y, point.x, point.y}; }

/// Where the corners of a sprite's picture lie.
struct Corners {
  PointPair top;  ///< left, then right
  PointPair bottom;

  /// False too if a corner is infinite or NaN.
  [[nodiscard]] bool overlap(const Rect& box) const {
    using Halves [[gnu::vector_size(16)]] = std::int64_t;
    const auto limits = std::bit_cast<PointPair>(box);
    const PointPair low = __builtin_shufflevector(limits, limits, 0, 1, 0, 1);
    const PointPair high = __builtin_shufflevector(limits, limits, 2, 3, 2, 3);
    // Most sprites that are seen at all have their first corner inside.
    if (std::bit_cast<Halves>((top > low) & (top < high))[0] == -1) [[likely]]
      return true;
    const PointPair least = top < bottom ? top : bottom;
    const PointPair most = top > bottom ? top : bottom;
    const PointPair sum = top + bottom;
    const PointPair zero_if_finite = (sum + __builtin_shufflevector(sum, sum, 2, 3, 0, 1)) * 0.0F;
    const auto before_max = std::bit_cast<Halves>(least + zero_if_finite < high);
    const auto past_min = std::bit_cast<Halves>(most > low);
    const Halves left = __builtin_shufflevector(before_max, past_min, 0, 2);
    const Halves right = __builtin_shufflevector(before_max, past_min, 1, 3);
    const Halves either = left | right;
    return (either & __builtin_shufflevector(either, either, 1, 0))[0] == -1;
  }
  [[nodiscard]] Quad quad(float z, Color tint, std::uint32_t source) const {
    return {{top[0], top[1]}, {top[2], top[3]}, {bottom[0], bottom[1]}, z, tint, source};
  }
};

/// For each Flip, in fractions of the box.
inline constexpr std::array<Corners, 8> flipped_corners{{{{0, 1, 1, 1}, {0, 0, 1, 0}},
                                                         {{1, 1, 0, 1}, {1, 0, 0, 0}},
                                                         {{0, 0, 1, 0}, {0, 1, 1, 1}},
                                                         {{1, 0, 0, 0}, {1, 1, 0, 1}},
                                                         {{0, 1, 0, 0}, {1, 1, 1, 0}},
                                                         {{1, 1, 1, 0}, {0, 1, 0, 0}},
                                                         {{0, 0, 0, 1}, {1, 0, 1, 1}},
                                                         {{1, 0, 1, 1}, {0, 0, 0, 1}}}};

/// `up` is 1 where Y runs up the screen, and -1 where it runs down.
[[gnu::always_inline]] inline Corners corners_of(const Sprite& sprite, float up) {
  const Corners& fractions = flipped_corners[static_cast<int>(sprite.flip) & 7];
  const PointPair size = twice({sprite.size.x, sprite.size.y * up});
  PointPair top = (fractions.top - twice(sprite.pivot)) * size;
  PointPair bottom = (fractions.bottom - twice(sprite.pivot)) * size;
  if (sprite.rotation != 0) {
    const Vec2 turn = heading(sprite.rotation);
    const PointPair sines = twice({-turn.y, turn.y}) * up;
    top = top * turn.x + __builtin_shufflevector(top, top, 1, 0, 3, 2) * sines;
    bottom = bottom * turn.x + __builtin_shufflevector(bottom, bottom, 1, 0, 3, 2) * sines;
  }
  return {top + twice(sprite.position), bottom + twice(sprite.position)};
}

/// False when a corner is infinite or NaN.
inline bool is_finite(const Quad& quad) {
  const Vec2 sum = quad.top_left + quad.top_right + quad.bottom_left;
  return magnitude(sum.x + sum.y) < __builtin_inff();
}

}  // namespace orrery::detail
