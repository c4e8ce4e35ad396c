// Rotations and 4x4 matrices. Right-handed; a camera looks along its own -Z.
#pragma once

#include <array>
#include <optional>

#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// A rotation, as a unit quaternion.
struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  /// Anticlockwise when the axis points at the viewer.
  static Quat around(Vec3 axis, float angle);
  friend constexpr bool operator==(Quat, Quat) = default;
};

/// First `b`, then `a`.
Quat operator*(Quat a, Quat b);
Vec3 operator*(Quat rotation, Vec3 point);
constexpr Quat inverse(Quat a) { return {-a.x, -a.y, -a.z, a.w}; }
Quat normalized(Quat a);
/// At a steady rate along the shorter arc.
Quat mix(Quat a, Quat b, float fraction);

/// Stored by columns, as GLSL expects.
struct Mat4 {
  std::array<Vec4, 4> columns{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

  /// Scales, then rotates, then moves.
  static Mat4 placing(Vec3 position, Quat rotation = {}, Vec3 scale = {1, 1, 1});
  /// From the world to the space of a camera at `eye`.
  static Mat4 looking_at(Vec3 eye, Vec3 target, Vec3 up);
  // Both projections give x and y in [-1, 1] with y up, and depth from 0 (nearest) to 1.
  static Mat4 orthographic(Rect view, float nearest, float farthest);
  static Mat4 perspective(float vertical_angle, float aspect, float nearest, float farthest);
  friend constexpr bool operator==(const Mat4&, const Mat4&) = default;
};

Vec4 operator*(const Mat4& matrix, Vec4 vector);
Mat4 operator*(const Mat4& a, const Mat4& b);
/// Applies the matrix to a point and divides by w.
Vec3 transformed(const Mat4& matrix, Vec3 point);
/// Empty when the matrix is singular.
std::optional<Mat4> inverse(const Mat4& matrix);

extern template const Type& type_of<Quat>();

}  // namespace orrery
