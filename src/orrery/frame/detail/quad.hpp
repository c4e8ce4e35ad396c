// The one primitive that renderers draw.
#pragma once

#include <cstdint>

#include <orrery/core/color.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// A parallelogram, given by where three corners of its picture lie. Its bytes go to the GPU.
struct Quad {
  // Values of `source` that are not regions of the atlas.
  /// The three corners alone, filled.
  static constexpr std::uint32_t triangle = 0xffffffff;
  /// A stroke with round ends and soft edges along the quad, one pixel within its sides: a disc
  /// when the quad is square. `detail` holds the bits of a float, the radius in pixels of a hole
  /// in it, or minus its own radius for none.
  static constexpr std::uint32_t capsule = 0xfffffffe;
  /// A box with round corners and soft edges, `Rounding::margin` within the quad's sides. `detail`
  /// holds a packed Rounding.
  static constexpr std::uint32_t rounded = 0xfffffffd;
  /// A bit of a picture's `detail`: its corners are pixels, and its `z` is a depth from 0 to 1.
  static constexpr std::uint32_t upright = 1U << 31;

  Vec2 top_left;
  Vec2 top_right;
  Vec2 bottom_left;
  float z = 0;  ///< under a camera that is not flat, its elevation
  Color tint;
  std::uint32_t source = 0;  ///< a region of the atlas; for a tile, an entry of its layer's palette
  std::uint32_t detail = 0;  ///< under a Shader, which of the list's parameters it gets

  [[nodiscard]] constexpr bool is_upright() const {
    return source < rounded && (detail & upright) != 0;
  }
  /// Exact when the sides are level and upright, so that neighbours share their corners.
  [[nodiscard]] constexpr Vec2 bottom_right() const {
    const Vec2 sum = top_right + (bottom_left - top_left);
    return {top_right.x == top_left.x ? bottom_left.x : sum.x,
            top_right.y == top_left.y ? bottom_left.y : sum.y};
  }
  [[nodiscard]] constexpr Rect bounds() const {
    const Vec2 last = source == triangle ? top_left : bottom_right();
    return {lesser(lesser(top_left, top_right), lesser(bottom_left, last)),
            greater(greater(top_left, top_right), greater(bottom_left, last))};
  }
};
static_assert(sizeof(Quad) == 40);

/// The shape of a `Quad::rounded`, in pixels, which are packed as sixteenths.
struct Rounding {
  static constexpr float most_radius = 4095;
  static constexpr float most_width = 2047;

  float radius = 0;
  float width = 0;       ///< of an outline, or 0 for a filled box
  bool blurred = false;  ///< then it is filled, and fades over `width` on each side of its edge

  [[nodiscard]] constexpr float margin() const { return blurred ? width + 1 : 1; }
  [[nodiscard]] constexpr std::uint32_t packed() const {
    const auto sixteenths = [](float value, float most) {
      return (static_cast<std::uint32_t>(clamp_number(value, 0, most) * 32) + 1) / 2;
    };
    return sixteenths(radius, most_radius) | sixteenths(width, most_width) << 16 |
           (blurred ? 1U << 31 : 0);
  }
  static constexpr Rounding unpacked(std::uint32_t bits) {
    return {static_cast<float>(bits & 0xffff) / 16, static_cast<float>(bits >> 16 & 0x7fff) / 16,
            bits >> 31 != 0};
  }
};

/// Corners are rounded to this fraction of a pixel, on every renderer.
inline constexpr float subpixels = 256;
/// Added to a texel coordinate before it is rounded down, so that a pixel's centre exactly
/// between two texels always takes the same one.
inline constexpr float texel_bias = 1.0F / 1024;

}  // namespace orrery
