// Cameras: from the world (metres, Y up) to the screen (pixels from the top left, Y down).
#pragma once

#include <orrery/core/vector.hpp>

namespace orrery {

/// A map of the plane that keeps parallel lines parallel.
struct Affine {
  Vec2 x{1, 0};  ///< where a step along X leads
  Vec2 y{0, 1};
  Vec2 offset;

  constexpr Vec2 operator()(Vec2 point) const { return x * point.x + y * point.y + offset; }
};

/// An orthographic view down the Z axis. It holds no size in pixels, so one camera serves any
/// window: a wider `viewport` shows more at the sides.
struct Camera {
  Vec2 center;
  float height = 10;   ///< metres from the bottom of the picture to its top
  float rotation = 0;  ///< the camera's own, anticlockwise; the world seems to turn the other way

  /// The closest upright view that holds all of `area`.
  static Camera showing(const Rect& area, Int2 viewport);

  [[nodiscard]] float pixels_per_metre(Int2 viewport) const {
    return static_cast<float>(viewport.y) / height;
  }
  [[nodiscard]] Affine to_pixels(Int2 viewport) const;
  [[nodiscard]] Vec2 to_screen(Vec2 point, Int2 viewport) const;
  [[nodiscard]] Vec2 to_world(Vec2 pixel, Int2 viewport) const;
  /// The smallest box that holds all that is seen.
  [[nodiscard]] Rect visible(Int2 viewport) const;
  /// Moved by at most half a pixel each way, so that the world's origin is on a pixel's corner.
  /// This keeps pixel art from shimmering as the camera pans.
  [[nodiscard]] Camera snapped(Int2 viewport) const;

  friend constexpr bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace orrery
