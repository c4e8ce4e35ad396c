// Vectorised work on runs of pixels. No result depends on the vector's width.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/frame/detail/quad.hpp>

namespace orrery::detail {

/// Functions that take a Walk may write this many pixels past `count`.
inline constexpr int row_slack = 8;

/// A sprite's pixels within its sheet.
struct Texels {
  const Color* first = nullptr;
  int stride = 0;
  Int2 size;
};

/// The run's pixel `i` takes its colour from the point `(start + step * i) / (1 + bend * i)`.
struct Walk {
  Vec2 start;
  Vec2 step;
  float bend = 0;
};

/// In pixels, with its axis along X.
struct Capsule {
  Vec2 center;
  float reach = 0;  ///< from its centre to the centre of either end
  float radius = 0;
  float hole = 0;
};

/// In pixels.
struct RoundedBox {
  Vec2 center;
  Vec2 reach;  ///< from its centre to the centre of a corner's arc
  Rounding rounding;
};

inline Int2 nearest_texel(const Texels& texels, Vec2 point) {
  const auto along = [](float place, int size) {
    return static_cast<int>(clamp(place + texel_bias, 0, static_cast<float>(size - 1)));
  };
  return {along(point.x, texels.size.x), along(point.y, texels.size.y)};
}

void nearest_row(Color* into, int count, const Texels& texels, const Walk& walk);
void smooth_row(Color* into, int count, const Texels& texels, const Walk& walk);
/// White, with the share of each pixel that is covered as its alpha.
void capsule_row(Color* into, int count, const Capsule& capsule, const Walk& walk);
void rounded_row(Color* into, int count, const RoundedBox& box, const Walk& walk);

void fill_row(Color* pixels, int count, Color color);
/// `pixel = over(color * tint, pixel)`
void blend_row(Color* pixels, const Color* colors, int count, Color tint);

}  // namespace orrery::detail
