#include <orrery/frame/camera.hpp>

#include <cmath>

#include <orrery/frame/detail/placing.hpp>

namespace orrery {
namespace {

/// A minimised window has no pixels, and must not turn the camera into NaN.
Vec2 extent_of(Int2 viewport) { return greater(to_vec2(viewport), Vec2{1, 1}); }

}  // namespace

Camera Camera::showing(const Rect& area, Int2 viewport) {
  const Vec2 extent = extent_of(viewport);
  const float needed = greater(area.size().y, area.size().x * extent.y / extent.x);
  return {area.center(), needed > 0 ? needed : 1};
}

Affine Camera::to_pixels(Int2 viewport) const {
  const Vec2 extent = extent_of(viewport);
  const Vec2 turn = detail::heading(rotation) * (extent.y / height);
  Affine map{turn, {turn.y, -turn.x}};
  for (const int axis : {0, 1}) {
    map.offset[axis] = static_cast<float>(extent[axis] / 2.0 - double{map.x[axis]} * center.x -
                                          double{map.y[axis]} * center.y);
  }
  return map;
}

Vec2 Camera::to_screen(Vec2 point, Int2 viewport) const { return to_pixels(viewport)(point); }

Vec2 Camera::to_world(Vec2 pixel, Int2 viewport) const {
  const Vec2 extent = extent_of(viewport);
  const Vec2 away = (pixel - extent / 2) * (height / extent.y);
  const Vec2 right = detail::heading(rotation);
  return center + (right * away.x - perpendicular(right) * away.y);
}

Rect Camera::visible(Int2 viewport) const {
  const Vec2 extent = extent_of(viewport);
  const float width = height * extent.x / extent.y;
  const Vec2 right = detail::heading(rotation);
  const Vec2 lean{magnitude(right.x), magnitude(right.y)};
  return Rect::around(center, {lean.x * width + lean.y * height, lean.y * width + lean.x * height});
}

Camera Camera::snapped(Int2 viewport) const {
  const Vec2 origin = to_pixels(viewport).offset;
  const Vec2 excess = origin - Vec2{std::floor(origin.x + 0.5F), std::floor(origin.y + 0.5F)};
  return {to_world(extent_of(viewport) / 2 + excess, viewport), height, rotation};
}

}  // namespace orrery
