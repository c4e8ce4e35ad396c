// Brushes: what colour a Pen gives each pixel of a shape.
#pragma once

#include <concepts>
#include <functional>
#include <vector>

#include <orrery/frame/image.hpp>

namespace orrery {

/// A pixel that is about to be painted. A pen's offset is taken off, so a pattern moves with it.
struct Dab {
  Int2 pixel;
  Vec3 point;
  Vec3 facing;
};

/// From 0 to 1, in a pattern of 4 by 4 that spreads each share evenly.
constexpr float dither_at(Int2 pixel) {
  const int mixed = pixel.x ^ pixel.y;
  const int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
  return (static_cast<float>(rank) + 0.5F) / 16;
}

/// A colour, or a function from a Dab to one. A clear colour paints nothing.
class Brush {
 public:
  Brush(Color color) : color_(color) {}
  template <std::invocable<const Dab&> Function>
  Brush(Function function) : function_(std::move(function)) {}

  /// That share of the pixels get the second.
  static Brush dithered(Color first, Color second, float share = 0.5F);
  /// From one colour at a point to the other at a second, in dithered steps.
  static Brush gradient(Vec3 from, Color first, Vec3 to, Color second, int steps = 4);
  /// Repeats a picture, which must outlive the brush.
  static Brush tiled(const Image& picture);
  /// One of the tones, from the darkest, by how far the surface faces `light`.
  static Brush shaded(std::vector<Color> tones, Vec3 light = {-0.5F, 0.7F, 0.5F});

  [[nodiscard]] Color at(const Dab& dab) const { return function_ ? function_(dab) : color_; }

 private:
  friend class Pen;

  Color color_;
  std::function<Color(const Dab&)> function_;
};

/// A darker or lighter tone of a colour, as a pixel artist picks it: below 0 it cools, and above 0
/// it warms. Each 1 is a step of a ramp.
Color toned(Color color, float steps);

}  // namespace orrery
