// Cameras: from the world (metres; the ground is the plane Z = 0) to the screen (pixels from the
// top left, Y down). To move one in a game, see plugins/cameras.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include <orrery/core/transform.hpp>

namespace orrery {

/// Metres of `z` about 0 that the depth buffer covers under a flat camera.
inline constexpr float flat_depth_range = 2048;

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< of length 1

  [[nodiscard]] constexpr Vec3 at(float distance) const { return origin + direction * distance; }
  /// Where it meets the plane at that Z, if it does.
  [[nodiscard]] std::optional<Vec2> on_level(float z = 0) const;
};

/// The part of a level plane that a camera sees: a convex polygon, anticlockwise.
struct Footprint {
  std::array<Vec2, 10> room;
  std::size_t count = 0;

  [[nodiscard]] std::span<const Vec2> corners() const { return {room.data(), count}; }
};

/// It looks at its focus, which is `center` at `elevation`. With only the first three fields set it
/// is *flat*: orthographic and down the Z axis, as in a top-down or a side-scrolling game. It holds
/// no size in pixels, so one camera serves any window: a wider `viewport` shows more at the sides.
struct Camera {
  Vec2 center;
  float height = 10;   ///< metres from the bottom of the picture to its top, at the focus
  float rotation = 0;  ///< the camera's own, anticlockwise; the world seems to turn the other way
  float tilt = 0;      ///< 0 looks straight down, and a quarter turn at the horizon
  float field_of_view = 0;  ///< from the bottom to the top; 0 is orthographic
  float elevation = 0;
  float roll = 0;   ///< anticlockwise about the line of sight
  float range = 0;  ///< metres that it sees past the focus; 0 for 1024, or 8 heights if more

  /// The closest flat, upright view that holds all of `area`.
  static Camera showing(const Rect& area, Int2 viewport);
  /// From the south-west, with all three axes equally shortened.
  static Camera isometric(Vec2 center, float height);
  /// Level and from the south, with Z up the screen.
  static Camera from_the_side(Vec3 focus, float height);
  /// In perspective. `eye` and `target` must differ.
  static Camera looking_at(Vec3 eye, Vec3 target, float field_of_view, Vec3 up = {0, 0, 1});

  [[nodiscard]] bool flat() const { return tilt == 0 && field_of_view == 0 && roll == 0; }
  /// It sees the ground as little more than a line.
  [[nodiscard]] bool edge_on() const { return magnitude(tilt - pi / 2) < 0.05F; }
  /// Its `range`, or what stands in for 0.
  [[nodiscard]] float reach() const { return range > 0 ? range : greater(1024, 8 * height); }
  [[nodiscard]] Vec3 focus() const { return to_vec3(center, elevation); }
  /// An orthographic camera stands as far before the focus as it sees past it.
  [[nodiscard]] Vec3 eye() const;
  // Unit vectors in the world.
  [[nodiscard]] Vec3 right() const;
  [[nodiscard]] Vec3 up() const;
  [[nodiscard]] Vec3 forward() const;

  /// From the world to the camera's own space, where it looks along -Z.
  [[nodiscard]] Mat4 view() const;
  /// From there to clip space. Perspective begins at a hundredth of the way to the focus.
  [[nodiscard]] Mat4 projection(Int2 viewport) const;
  /// Both, and on to the screen: a pixel's x and y and a depth from 0 to 1, all times a w that is
  /// 1 at the focus.
  [[nodiscard]] Mat4 to_pixels(Int2 viewport) const;

  /// At the focus.
  [[nodiscard]] float pixels_per_metre(Int2 viewport) const {
    return static_cast<float>(viewport.y) / height;
  }
  /// The pixel, which may lie outside the viewport. Empty for a point behind the eye.
  [[nodiscard]] std::optional<Vec2> project(Vec3 point, Int2 viewport) const;
  /// All that lies on a pixel, from the nearest.
  [[nodiscard]] Ray ray(Vec2 pixel, Int2 viewport) const;
  /// For a point of the ground. One behind the eye lands far outside the viewport.
  [[nodiscard]] Vec2 to_screen(Vec2 point, Int2 viewport) const;
  /// The ground at a pixel. In the sky, it is the ground under the end of the range.
  [[nodiscard]] Vec2 to_world(Vec2 pixel, Int2 viewport) const;
  /// What is seen of the plane at Z = `level`. It has no corners if nothing is.
  [[nodiscard]] Footprint footprint(Int2 viewport, float level = 0) const;
  /// The smallest box that holds that.
  [[nodiscard]] Rect visible(Int2 viewport, float level = 0) const;

  /// From 0 at the end of the range to 1 at the eye. Add it to a sprite's `z`, and sprites sort by
  /// distance without leaving their place between layers at whole numbers.
  [[nodiscard]] float nearness(Vec3 point) const;
  /// The angle on the ground of something at `where`, as a sheet of directions needs it: 0 faces
  /// the right of the screen, and a quarter turn faces away, or up the screen.
  [[nodiscard]] float angle_as_seen(float angle, Vec3 where) const;

  /// Moved by at most half a pixel each way, so that the world's origin is on a pixel's corner.
  /// This keeps pixel art from shimmering as the camera pans. In perspective it changes nothing.
  [[nodiscard]] Camera snapped(Int2 viewport) const;
  /// Moved so that the picture at the focus shifts by that many pixels.
  [[nodiscard]] Camera shifted(Vec2 pixels, Int2 viewport) const;

  friend constexpr bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace orrery
