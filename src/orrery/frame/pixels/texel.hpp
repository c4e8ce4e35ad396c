// One pixel of a depth raster: its colour, its glow, how far away it is and which way it faces.
#pragma once

#include <cstdint>

#include <orrery/core/color.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// What the weather does to a surface.
enum class PixelFinish : std::uint8_t {
  plain,   ///< snow settles on it
  paved,   ///< and rain leaves puddles, where it is level
  mirror,  ///< it is level, and always reflects
  bare,    ///< nothing settles: for what moves or is warm
};

/// Its bytes go to the GPU. As one 64-bit number, the nearer of two is the less.
struct Texel {
  static constexpr float steps_per_metre = 512;
  static constexpr float farthest = 1024;  ///< metres of depth, either way
  /// From this depth on is the sky: it takes no light, and keeps its place on the screen.
  static constexpr float sky_depth = 900;
  static constexpr float most_glow = 5;
  static constexpr int depth_shift = 12;
  static constexpr std::uint32_t surface_bits = (1U << depth_shift) - 1;
  static constexpr std::uint32_t nowhere = 0xffffffff;

  /// A glow of 1 shows the colour as it is, whatever the light. Above 1 it lights what is near.
  static constexpr std::uint32_t paint_of(Color color, float glow = 0) {
    return color.r | color.g << 8 | color.b << 16 |
           static_cast<std::uint32_t>(detail::to_channel(glow * (255 / most_glow))) << 24;
  }
  static constexpr std::uint32_t depth_bits(float depth) {
    const float steps = (depth + farthest) * steps_per_metre + 0.5F;
    return static_cast<std::uint32_t>(clamp_number(steps, 0, 0xffffe)) << depth_shift;
  }
  /// The direction is folded on to a square of 15 by 15, in which the axes are exact.
  static constexpr std::uint32_t surface_of(Vec3 facing, PixelFinish finish = PixelFinish::plain) {
    const float sum = magnitude(facing.x) + magnitude(facing.y) + magnitude(facing.z);
    Vec2 flat = sum > 0 ? facing.xy() / sum : Vec2{};
    if (facing.z < 0) {
      flat = {(1 - magnitude(flat.y)) * (flat.x < 0 ? -1.0F : 1.0F),
              (1 - magnitude(flat.x)) * (flat.y < 0 ? -1.0F : 1.0F)};
    }
    const auto step = [](float x) {
      return static_cast<std::uint32_t>(clamp_number(x * 7 + 7.5F, 0, 14));
    };
    return static_cast<std::uint32_t>(finish) << 8 | step(flat.y) << 4 | step(flat.x);
  }

  [[nodiscard]] constexpr bool empty() const { return place == nowhere; }
  [[nodiscard]] constexpr Color color() const {
    if (empty()) return colors::clear;
    return {static_cast<std::uint8_t>(paint), static_cast<std::uint8_t>(paint >> 8),
            static_cast<std::uint8_t>(paint >> 16)};
  }
  [[nodiscard]] constexpr float glow() const {
    return static_cast<float>(paint >> 24) / (255 / most_glow);
  }
  [[nodiscard]] constexpr bool emits() const { return paint >> 24 > 51; }
  /// Metres. More is farther.
  [[nodiscard]] constexpr float depth() const {
    return static_cast<float>(place >> depth_shift) / steps_per_metre - farthest;
  }
  [[nodiscard]] constexpr PixelFinish finish() const {
    return static_cast<PixelFinish>(place >> 8 & 3);
  }
  [[nodiscard]] Vec3 facing() const {
    const Vec2 flat = to_vec2({static_cast<int>(place & 15), static_cast<int>(place >> 4 & 15)});
    Vec3 way = to_vec3((flat - Vec2{7, 7}) / 7);
    way.z = 1 - magnitude(way.x) - magnitude(way.y);
    const float fold = greater(-way.z, 0);
    return normalized(
        Vec3{way.x + (way.x < 0 ? fold : -fold), way.y + (way.y < 0 ? fold : -fold), way.z});
  }
  friend constexpr bool operator==(Texel, Texel) = default;

  std::uint32_t paint = 0;
  std::uint32_t place = nowhere;
};

/// A pixel of the translucent layer. It has one depth, that of the nearest thing blended into it.
struct VeilTexel {
  friend constexpr bool operator==(VeilTexel, VeilTexel) = default;

  Color color = colors::clear;           ///< premultiplied
  std::uint32_t place = Texel::nowhere;  ///< a Texel's depth, and its glow in the lowest byte
};

}  // namespace orrery
