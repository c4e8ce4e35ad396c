#include <orrery/frame/pixels/projection.hpp>

#include <orrery/core/result.hpp>

namespace orrery {

Projection::Projection(const std::array<Vec3, 4>& forth, const std::array<Vec3, 4>& parallel,
                       float pixels_per_metre, float widening)
    : forth_(forth), parallel_(parallel), pixels_per_metre_(pixels_per_metre), widening_(widening) {
  const auto& [x, y, z, offset] = forth;
  const float volume = dot(x, cross(y, z));
  const std::array rows{cross(y, z) / volume, cross(z, x) / volume, cross(x, y) / volume};
  for (int axis = 0; axis < 3; ++axis) back_[axis] = {rows[0][axis], rows[1][axis], rows[2][axis]};
  back_[3] = -Vec3{dot(rows[0], offset), dot(rows[1], offset), dot(rows[2], offset)};
}

Projection Projection::oblique(float pixels_per_metre, Vec2 slant) {
  if (!(pixels_per_metre >= 0.01F && pixels_per_metre <= 4096 && length(slant) <= 16)) {
    stop(
        "an oblique Projection needs from 0.01 to 4096 pixels a metre and a slant of at most 16, "
        "not {} and ({}, {}).",
        pixels_per_metre, slant.x, slant.y);
  }
  const std::array forth{Vec3{pixels_per_metre, 0, 0}, Vec3{0, -pixels_per_metre, 0},
                         Vec3{-slant.x * pixels_per_metre, slant.y * pixels_per_metre, -1}, Vec3{}};
  return {forth, forth, pixels_per_metre, 0};
}

Projection Projection::of(const Camera& camera, Vec2 size) {
  if (!(camera.height > 0 && size.y > 0))
    stop("a Projection needs a camera and a picture whose heights are above 0.");
  const float pixels_per_metre = size.y / camera.height;
  const float widening = 2 * tan(camera.field_of_view / 2) / camera.height;
  const auto seen = [&](Vec3 way) {
    return Vec3{dot(way, camera.right()) * pixels_per_metre,
                -dot(way, camera.up()) * pixels_per_metre, dot(way, camera.forward())};
  };
  const std::array parallel{seen({1, 0, 0}), seen({0, 1, 0}), seen({0, 0, 1}), Vec3{}};
  std::array forth = parallel;
  forth[3] = seen(-camera.focus()) + to_vec3(size / 2);
  for (Vec3& column : forth) column += to_vec3(size * (widening * column.z / 2));
  return {forth, parallel, pixels_per_metre, widening};
}

}  // namespace orrery
