// A colour packed into four bytes: sRGB, with straight (not premultiplied) alpha.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <orrery/core/math.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  /// The same colour with its alpha scaled by `opacity`, from 0 to 1.
  [[nodiscard]] constexpr Color faded(float opacity) const;
  friend constexpr bool operator==(Color, Color) = default;
};

namespace detail {
/// Rounds a channel's value, kept within 0 to 255. NaN gives 0.
constexpr std::uint8_t to_channel(float value) {
  const float twice = lesser(greater(0, value), 255) * 2;
  return static_cast<std::uint8_t>((static_cast<int>(twice) + 1) / 2);
}
}  // namespace detail

constexpr Color Color::faded(float opacity) const {
  return {r, g, b, detail::to_channel(static_cast<float>(a) * clamp(opacity, 0, 1))};
}

/// From 0xRRGGBBAA.
constexpr Color rgba(std::uint32_t packed) {
  return {static_cast<std::uint8_t>(packed >> 24), static_cast<std::uint8_t>(packed >> 16),
          static_cast<std::uint8_t>(packed >> 8), static_cast<std::uint8_t>(packed)};
}
/// From 0xRRGGBB.
constexpr Color rgb(std::uint32_t packed) { return rgba(packed << 8 | 0xff); }
/// Hue in turns, saturation and value from 0 to 1.
Color hsv(float hue, float saturation, float value);
/// From "#rrggbb" or "#rrggbbaa"; the "#" may be left out.
std::optional<Color> parse_color(std::string_view text);

constexpr Color mix(Color a, Color b, float fraction) {
  const auto channel = [&](float from, float to) {
    return detail::to_channel(mix(from, to, fraction));
  };
  return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

/// Tints one colour by another.
constexpr Color operator*(Color a, Color b) {
  const auto channel = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
  return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

namespace colors {
inline constexpr Color white = rgb(0xffffff);
inline constexpr Color black = rgb(0x000000);
inline constexpr Color magenta = rgb(0xff00ff);
inline constexpr Color clear = rgba(0);
}  // namespace colors

extern template const Type& type_of<Color>();

}  // namespace orrery
