// From the world to a depth raster and back. Pixels are counted from where the world's origin
// falls, with Y down, so a thing has the same pixels wherever the camera is.
#pragma once

#include <orrery/frame/camera.hpp>

namespace orrery {

/// The pixel that holds a point. Beyond 4 million pixels, points share the last.
inline Int2 pixel_holding(Vec2 point) {
  const auto down = [](float x) {
    const float within = clamp_number(x, -4e6F, 4e6F);
    const int whole = static_cast<int>(within);
    return static_cast<float>(whole) > within ? whole - 1 : whole;
  };
  return {down(point.x), down(point.y)};
}

class Projection {
 public:
  /// From the front, with X to the right, Y up and Z towards the viewer. A metre farther away is
  /// drawn `slant` metres to the right and up. Depth is minus Z.
  static Projection oblique(float pixels_per_metre = 16, Vec2 slant = {0, 0.3F});
  /// As that camera sees a picture of `size`, from whose top left pixels are then counted. Depth is
  /// in metres past its focus.
  static Projection of(const Camera& camera, Vec2 size);

  /// From the same direction and at the scale of the focus, with no perspective and with the origin
  /// at (0, 0). It stays the same as a camera moves. An oblique one is its own.
  [[nodiscard]] Projection parallel() const { return {parallel_, parallel_, pixels_per_metre_, 0}; }

  /// A pixel's x and y, and a depth.
  [[nodiscard]] Vec3 project(Vec3 point) const {
    const Vec3 stretched = this->stretched(point);
    if (widening_ == 0) return stretched;
    return to_vec3(stretched.xy() / greater(spread_at(stretched.z), least_spread), stretched.z);
  }
  [[nodiscard]] Vec3 point_at(Vec2 pixel, float depth) const {
    const float spread = spread_at(depth);
    return back_[3] + back_[0] * (pixel.x * spread) + back_[1] * (pixel.y * spread) +
           back_[2] * depth;
  }
  [[nodiscard]] float pixels_per_metre(float depth = 0) const {
    return pixels_per_metre_ / greater(spread_at(depth), least_spread);
  }

  // For rasterisers.
  static constexpr float least_spread = 0.01F;  ///< nearer the eye, nothing is seen
  /// `project` before its division by `spread_at`.
  [[nodiscard]] Vec3 stretched(Vec3 point) const {
    return forth_[3] + forth_[0] * point.x + forth_[1] * point.y + forth_[2] * point.z;
  }
  [[nodiscard]] float spread_at(float depth) const { return 1 + widening_ * depth; }
  [[nodiscard]] float widening() const { return widening_; }
  /// The columns of the inverse of `stretched`.
  [[nodiscard]] const std::array<Vec3, 4>& back() const { return back_; }

  friend bool operator==(const Projection&, const Projection&) = default;

 private:
  Projection(const std::array<Vec3, 4>& forth, const std::array<Vec3, 4>& parallel,
             float pixels_per_metre, float widening);

  std::array<Vec3, 4> forth_;
  std::array<Vec3, 4> parallel_;
  std::array<Vec3, 4> back_;
  float pixels_per_metre_;
  float widening_;
};

}  // namespace orrery
