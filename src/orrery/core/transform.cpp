#include <orrery/core/transform.hpp>

#include <cmath>
#include <utility>

namespace orrery {

Quat Quat::around(Vec3 axis, float angle) {
  const Vec3 part = normalized(axis) * sin(angle / 2);
  return {part.x, part.y, part.z, cos(angle / 2)};
}

Quat operator*(Quat a, Quat b) {
  const Vec3 u{a.x, a.y, a.z};
  const Vec3 v{b.x, b.y, b.z};
  const Vec3 part = v * a.w + u * b.w + cross(u, v);
  return {part.x, part.y, part.z, a.w * b.w - dot(u, v)};
}

Vec3 operator*(Quat rotation, Vec3 point) {
  const Vec3 axis{rotation.x, rotation.y, rotation.z};
  const Vec3 twice = cross(axis, point) * 2;
  return point + twice * rotation.w + cross(axis, twice);
}

Quat normalized(Quat a) {
  const float size = square_root(a.x * a.x + a.y * a.y + a.z * a.z + a.w * a.w);
  return size > 0 ? Quat{a.x / size, a.y / size, a.z / size, a.w / size} : Quat{};
}

Quat mix(Quat a, Quat b, float fraction) {
  const Quat turn = inverse(a) * b;
  const Vec3 axis = Vec3{turn.x, turn.y, turn.z} * (turn.w < 0 ? -1.0F : 1.0F);
  const float angle = 2 * atan2(length(axis), magnitude(turn.w));
  return a * Quat::around(axis, angle * fraction);
}

Mat4 Mat4::placing(Vec3 position, Quat rotation, Vec3 scale) {
  const auto column = [](Vec3 v, float w) { return Vec4{v.x, v.y, v.z, w}; };
  return {{column(rotation * Vec3{scale.x, 0, 0}, 0), column(rotation * Vec3{0, scale.y, 0}, 0),
           column(rotation * Vec3{0, 0, scale.z}, 0), column(position, 1)}};
}

Mat4 Mat4::looking_at(Vec3 eye, Vec3 target, Vec3 up) {
  const Vec3 z = normalized(eye - target);
  const Vec3 x = normalized(cross(up, z));
  const Vec3 y = cross(z, x);
  return {{{{x.x, y.x, z.x, 0},
            {x.y, y.y, z.y, 0},
            {x.z, y.z, z.z, 0},
            {-dot(x, eye), -dot(y, eye), -dot(z, eye), 1}}}};
}

Mat4 Mat4::orthographic(Rect view, float nearest, float farthest) {
  const Vec2 scale = Vec2{2, 2} / view.size();
  const Vec2 shift = -view.center() * scale;
  const float depth = 1 / (nearest - farthest);
  return {{{{scale.x, 0, 0, 0},
            {0, scale.y, 0, 0},
            {0, 0, depth, 0},
            {shift.x, shift.y, nearest * depth, 1}}}};
}

Mat4 Mat4::perspective(float vertical_angle, float aspect, float nearest, float farthest) {
  const float scale = 1 / tan(vertical_angle / 2);
  const float depth = farthest / (nearest - farthest);
  return {{{{scale / aspect, 0, 0, 0},
            {0, scale, 0, 0},
            {0, 0, depth, -1},
            {0, 0, nearest * depth, 0}}}};
}

Vec4 operator*(const Mat4& matrix, Vec4 vector) {
  const auto& [x, y, z, w] = matrix.columns;
  return x * vector.x + y * vector.y + z * vector.z + w * vector.w;
}

Mat4 operator*(const Mat4& a, const Mat4& b) {
  const auto& [x, y, z, w] = b.columns;
  return {{a * x, a * y, a * z, a * w}};
}

Vec3 transformed(const Mat4& matrix, Vec3 point) {
  const Vec4 moved = matrix * Vec4{point.x, point.y, point.z, 1};
  return Vec3{moved.x, moved.y, moved.z} / moved.w;
}

// Gauss-Jordan elimination on the columns, in doubles.
std::optional<Mat4> inverse(const Mat4& matrix) {
  std::array<std::array<double, 8>, 4> lines{};
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec4 column = matrix.columns[i];
    lines[i] = {column.x, column.y, column.z, column.w};
    lines[i][4 + i] = 1;
  }
  for (std::size_t i = 0; i < 4; ++i) {
    for (std::size_t j = i + 1; j < 4; ++j) {
      if (std::fabs(lines[j][i]) > std::fabs(lines[i][i])) std::swap(lines[i], lines[j]);
    }
    const double pivot = lines[i][i];
    if (pivot == 0) return std::nullopt;
    for (double& value : lines[i]) value /= pivot;
    for (std::size_t j = 0; j < 4; ++j) {
      const double factor = j == i ? 0 : lines[j][i];
      for (std::size_t k = 0; k < 8; ++k) lines[j][k] -= factor * lines[i][k];
    }
  }
  Mat4 result;
  for (std::size_t i = 0; i < 4; ++i) {
    const auto at = [&](std::size_t k) { return static_cast<float>(lines[i][4 + k]); };
    result.columns[i] = {at(0), at(1), at(2), at(3)};
  }
  return result;
}

}  // namespace orrery
