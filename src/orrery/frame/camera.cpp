#include <orrery/frame/camera.hpp>

#include <cmath>

#include <orrery/core/result.hpp>
#include <orrery/frame/detail/clipping.hpp>
#include <orrery/frame/detail/placing.hpp>

namespace orrery {
namespace {

/// Of the way from the eye to the focus, where perspective begins.
constexpr float nearest_share = 0.01F;

/// A minimised window has no pixels, and must not turn the camera into NaN.
Vec2 extent_of(Int2 viewport) { return greater(to_vec2(viewport), Vec2{1, 1}); }

struct Axes {
  Vec3 right;
  Vec3 up;
  Vec3 back;  ///< towards the eye
};

Axes axes_of(const Camera& camera) {
  const Vec2 turn = detail::heading(camera.rotation);
  const Vec2 tilt = detail::heading(camera.tilt);
  const Vec2 roll = detail::heading(camera.roll);
  const Vec3 right = to_vec3(turn);
  const Vec3 up = to_vec3(perpendicular(turn) * tilt.x, tilt.y);
  return {right * roll.x + up * roll.y, up * roll.x - right * roll.y,
          to_vec3(perpendicular(turn) * -tilt.y, tilt.x)};
}

/// From the eye to the focus.
float distance_of(const Camera& camera) {
  if (camera.field_of_view == 0) return camera.reach();
  return camera.height / 2 / tan(camera.field_of_view / 2);
}

/// From the focus to a pixel, in the plane of the picture.
Vec3 step_to(const Camera& camera, Vec2 pixel, Int2 viewport) {
  const Vec2 extent = extent_of(viewport);
  const Vec2 away = (pixel - extent / 2) * (camera.height / extent.y);
  const Axes axes = axes_of(camera);
  return axes.right * away.x - axes.up * away.y;
}

Vec4 homogeneous(const Camera& camera, Vec3 point, Int2 viewport) {
  return camera.to_pixels(viewport) * Vec4{point.x, point.y, point.z, 1};
}

}  // namespace

std::optional<Vec2> Ray::on_level(float z) const {
  const float distance = (z - origin.z) / direction.z;
  if (!(distance >= 0) || std::isinf(distance)) return std::nullopt;
  return at(distance).xy();
}

Camera Camera::showing(const Rect& area, Int2 viewport) {
  const Vec2 extent = extent_of(viewport);
  const float needed = greater(area.size().y, area.size().x * extent.y / extent.x);
  return {area.center(), needed > 0 ? needed : 1};
}

Camera Camera::isometric(Vec2 center, float height) {
  return {center, height, -pi / 4, atan2(square_root(2), 1)};
}

Camera Camera::from_the_side(Vec3 focus, float height) {
  return {.center = focus.xy(), .height = height, .tilt = pi / 2, .elevation = focus.z};
}

Camera Camera::looking_at(Vec3 eye, Vec3 target, float field_of_view, Vec3 up) {
  const Vec3 sight = target - eye;
  if (!(length(sight) > 0)) stop("a Camera's eye and target must be two finite, different points.");
  Camera camera{.center = target.xy(),
                .height = 2 * length(sight) * tan(field_of_view / 2),
                .rotation = sight.xy() == Vec2{} ? 0 : atan2(-sight.x, sight.y),
                .tilt = atan2(length(sight.xy()), -sight.z),
                .field_of_view = field_of_view,
                .elevation = target.z};
  const Axes level = axes_of(camera);
  const Vec2 wanted{dot(up, level.up), -dot(up, level.right)};
  if (up.xy() != Vec2{} || up.z < 0) camera.roll = angle_of(wanted);
  return camera;
}

Vec3 Camera::eye() const { return focus() + axes_of(*this).back * distance_of(*this); }
Vec3 Camera::right() const { return axes_of(*this).right; }
Vec3 Camera::up() const { return axes_of(*this).up; }
Vec3 Camera::forward() const { return -axes_of(*this).back; }

Mat4 Camera::view() const {
  const auto [x, y, z] = axes_of(*this);
  const Vec3 at = focus();
  return {{{{x.x, y.x, z.x, 0},
            {x.y, y.y, z.y, 0},
            {x.z, y.z, z.z, 0},
            {-dot(x, at), -dot(y, at), -dot(z, at) - distance_of(*this), 1}}}};
}

Mat4 Camera::projection(Int2 viewport) const {
  const float aspect = extent_of(viewport).x / extent_of(viewport).y;
  const float distance = distance_of(*this);
  const float farthest = distance + reach();
  if (field_of_view == 0) {
    return Mat4::orthographic(Rect::around({}, {height * aspect, height}), 0, farthest);
  }
  return Mat4::perspective(field_of_view, aspect, distance * nearest_share, farthest);
}

Mat4 Camera::to_pixels(Int2 viewport) const {
  const Vec2 extent = extent_of(viewport);
  const Axes axes = axes_of(*this);
  const float scale = extent.y / height;
  const float distance = distance_of(*this);
  const float farthest = distance + reach();
  const bool perspective = field_of_view != 0;
  const float spread = farthest / (farthest - distance * nearest_share);

  // How each coordinate grows with a step in the world, and what it is at the focus.
  const Vec3 w = perspective ? axes.back / -distance : Vec3{};
  const std::array rates{axes.right * scale + w * (extent.x / 2),
                         axes.up * -scale + w * (extent.y / 2),
                         perspective ? w * spread : axes.back / -farthest, w};
  const std::array at_focus{extent.x / 2, extent.y / 2,
                            perspective ? spread * (1 - nearest_share) : 0.5F, 1.0F};
  const auto offset = [&](std::size_t row) {
    const Vec3 rate = rates[row];
    return static_cast<float>(at_focus[row] - double{rate.x} * center.x -
                              double{rate.y} * center.y - double{rate.z} * elevation);
  };
  Mat4 map;
  for (int axis = 0; axis < 3; ++axis) {
    map.columns[axis] = {rates[0][axis], rates[1][axis], rates[2][axis], rates[3][axis]};
  }
  map.columns[3] = {offset(0), offset(1), offset(2), offset(3)};
  return map;
}

std::optional<Vec2> Camera::project(Vec3 point, Int2 viewport) const {
  const Vec4 place = homogeneous(*this, point, viewport);
  if (!(place.w > 0)) return std::nullopt;
  return Vec2{place.x, place.y} / place.w;
}

Ray Camera::ray(Vec2 pixel, Int2 viewport) const {
  const Vec3 step = step_to(*this, pixel, viewport);
  if (field_of_view == 0) return {eye() + step, forward()};
  return {eye(), normalized(forward() * distance_of(*this) + step)};
}

Vec2 Camera::to_screen(Vec2 point, Int2 viewport) const {
  const Vec4 place = homogeneous(*this, to_vec3(point), viewport);
  if (place.w > 0) return Vec2{place.x, place.y} / place.w;
  const Vec2 middle = extent_of(viewport) / 2;
  const Vec2 way = normalized(Vec2{place.x, place.y} - middle * place.w);
  return middle + (way == Vec2{} ? Vec2{0, 1} : way) * 1e6F;
}

Vec2 Camera::to_world(Vec2 pixel, Int2 viewport) const {
  // From the plane of the focus, since the eye may be far enough to cost precision.
  const Vec3 step = step_to(*this, pixel, viewport);
  if (flat()) return center + step.xy();
  const float distance = distance_of(*this);
  const Vec3 pixels_per_metre = field_of_view == 0 ? forward() : forward() + step / distance;
  const float onward = -(elevation + step.z) / pixels_per_metre.z;
  const bool meets = onward >= -distance && onward <= reach();
  return center + (step + pixels_per_metre * (meets ? onward : reach())).xy();
}

Footprint Camera::footprint(Int2 viewport, float level) const {
  const Vec2 extent = extent_of(viewport);
  const double distance = distance_of(*this);
  const double depth = distance + reach();
  const double widening = field_of_view == 0 ? 1 : depth / distance;
  const double ample = depth + widening * height * (1 + extent.x / extent.y);
  detail::ConvexPolygon<2, 10> seen{
      {{{-ample, -ample}, {ample, -ample}, {ample, ample}, {-ample, ample}}}, 4};

  const Axes axes = axes_of(*this);
  const auto along = [&](Vec3 axis, const auto& point) {
    return axis.x * point[0] + axis.y * point[1] + double{axis.z} * (level - elevation);
  };
  const auto size = [&](const auto& point) {
    return height / 2 * (field_of_view == 0 ? 1 : 1 - along(axes.back, point) / distance);
  };
  const double aspect = double{extent.x} / extent.y;
  for (const double side : {-1, 1}) {
    seen.cut([&](const auto& at) { return size(at) * aspect - side * along(axes.right, at); });
    seen.cut([&](const auto& at) { return size(at) - side * along(axes.up, at); });
  }
  if (!flat()) {
    const double before = distance * (field_of_view == 0 ? 1 : 1 - nearest_share);
    seen.cut([&](const auto& at) { return before - along(axes.back, at); });
    seen.cut([&](const auto& at) { return reach() + along(axes.back, at); });
  }
  Footprint print{.count = seen.count};
  for (std::size_t i = 0; i < seen.count; ++i) {
    print.room[i] = {static_cast<float>(center.x + seen.corners[i][0]),
                     static_cast<float>(center.y + seen.corners[i][1])};
  }
  return print;
}

Rect Camera::visible(Int2 viewport, float level) const {
  if (flat()) {
    const Vec2 extent = extent_of(viewport);
    const float width = height * extent.x / extent.y;
    const Vec2 turn = detail::heading(rotation);
    const Vec2 lean{magnitude(turn.x), magnitude(turn.y)};
    return Rect::around(center,
                        {lean.x * width + lean.y * height, lean.y * width + lean.x * height});
  }
  const Footprint print = footprint(viewport, level);
  if (print.count == 0) return {center, center};
  Rect box{print.room[0], print.room[0]};
  for (const Vec2 corner : print.corners()) box = box.joined({corner, corner});
  return box;
}

float Camera::nearness(Vec3 point) const {
  const float beyond = reach();
  const float before = dot(point - focus(), axes_of(*this).back);
  return clamp((before + beyond) / (distance_of(*this) + beyond), 0, 1);
}

float Camera::angle_as_seen(float angle, Vec3 where) const {
  Vec3 across = right();
  if (field_of_view != 0) {
    const Vec3 sight = normalized(where - eye());
    across -= sight * dot(across, sight);
  }
  return wrap_angle(angle - angle_of(across.xy()));
}

Camera Camera::snapped(Int2 viewport) const {
  if (field_of_view != 0) return *this;
  const Vec4 origin = to_pixels(viewport).columns[3];
  return shifted({std::floor(origin.x + 0.5F) - origin.x, std::floor(origin.y + 0.5F) - origin.y},
                 viewport);
}

Camera Camera::shifted(Vec2 pixels, Int2 viewport) const {
  const Vec3 step = step_to(*this, extent_of(viewport) / 2 - pixels, viewport);
  Camera moved = *this;
  moved.center += step.xy();
  moved.elevation += step.z;
  return moved;
}

}  // namespace orrery
