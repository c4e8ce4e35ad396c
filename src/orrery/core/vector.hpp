// Vectors and axis-aligned boxes, in metres unless said otherwise. Right-handed, with Y up on the
// screen. For rotations and matrices, see transform.hpp.
#pragma once

#include <optional>
#include <vector>

#include <orrery/core/math.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

struct Vec2 {
  float x = 0;
  float y = 0;

  /// Axis 0 is x and axis 1 is y.
  constexpr float& operator[](int axis) { return axis == 0 ? x : y; }
  constexpr float operator[](int axis) const { return axis == 0 ? x : y; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  [[nodiscard]] constexpr Vec2 xy() const { return {x, y}; }
  constexpr float& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  friend constexpr bool operator==(Vec3, Vec3) = default;
};

struct Vec4 {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 0;

  friend constexpr bool operator==(Vec4, Vec4) = default;
};

/// A cell of a grid, a pixel, or a size in either.
struct Int2 {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Int2, Int2) = default;
};

constexpr Int2 operator+(Int2 a, Int2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Int2 operator-(Int2 a, Int2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 to_vec2(Int2 a) { return {static_cast<float>(a.x), static_cast<float>(a.y)}; }
constexpr Vec3 to_vec3(Vec2 a, float z = 0) { return {a.x, a.y, z}; }

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
constexpr Vec2 operator*(float k, Vec2 a) { return a * k; }
constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& a, float k) { return a = a * k; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` is anticlockwise of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn anticlockwise.
constexpr Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }
constexpr Vec2 mix(Vec2 a, Vec2 b, float fraction) { return a + (b - a) * fraction; }
constexpr Vec2 lesser(Vec2 a, Vec2 b) { return {lesser(a.x, b.x), lesser(a.y, b.y)}; }
constexpr Vec2 greater(Vec2 a, Vec2 b) { return {greater(a.x, b.x), greater(a.y, b.y)}; }
inline float length(Vec2 a) { return square_root(dot(a, a)); }
/// Of length 1, or zero if `a` is.
inline Vec2 normalized(Vec2 a) {
  const float size = length(a);
  return size > 0 ? a / size : Vec2{};
}
/// The unit vector at an angle anticlockwise from +X.
inline Vec2 direction(float angle) { return {cos(angle), sin(angle)}; }
inline float angle_of(Vec2 a) { return atan2(a.y, a.x); }
inline Vec2 rotated(Vec2 a, float angle) {
  const Vec2 turn = direction(angle);
  return turn * a.x + perpendicular(turn) * a.y;
}

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec3 operator*(float k, Vec3 a) { return a * k; }
constexpr Vec3 operator/(Vec3 a, float k) { return {a.x / k, a.y / k, a.z / k}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr Vec3& operator*=(Vec3& a, float k) { return a = a * k; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3 mix(Vec3 a, Vec3 b, float fraction) { return a + (b - a) * fraction; }
inline float length(Vec3 a) { return square_root(dot(a, a)); }
inline Vec3 normalized(Vec3 a) {
  const float size = length(a);
  return size > 0 ? a / size : Vec3{};
}

constexpr Vec4 operator+(Vec4 a, Vec4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
constexpr Vec4 operator*(Vec4 a, float k) { return {a.x * k, a.y * k, a.z * k, a.w * k}; }

/// An axis-aligned box in the plane. It holds its `min` edges and not its `max` edges.
struct Rect {
  Vec2 min;
  Vec2 max;

  static constexpr Rect around(Vec2 center, Vec2 size) {
    return {center - size / 2, center + size / 2};
  }
  [[nodiscard]] constexpr Vec2 size() const { return max - min; }
  [[nodiscard]] constexpr Vec2 center() const { return (min + max) / 2; }
  [[nodiscard]] constexpr bool contains(Vec2 point) const {
    return point.x >= min.x && point.x < max.x && point.y >= min.y && point.y < max.y;
  }
  /// Boxes that only touch do not overlap.
  [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
    return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
  }
  [[nodiscard]] constexpr Rect moved(Vec2 offset) const { return {min + offset, max + offset}; }
  [[nodiscard]] constexpr Rect grown(Vec2 margin) const { return {min - margin, max + margin}; }
  /// The smallest box that holds both.
  [[nodiscard]] constexpr Rect joined(const Rect& other) const {
    return {lesser(min, other.min), greater(max, other.max)};
  }
  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// An axis-aligned box in space, with the same rules as Rect.
struct Bounds {
  Vec3 min;
  Vec3 max;

  [[nodiscard]] constexpr Rect xy() const { return {min.xy(), max.xy()}; }
  [[nodiscard]] constexpr Vec3 size() const { return max - min; }
  [[nodiscard]] constexpr Vec3 center() const { return (min + max) / 2; }
  [[nodiscard]] constexpr bool contains(Vec3 point) const {
    return xy().contains(point.xy()) && point.z >= min.z && point.z < max.z;
  }
  [[nodiscard]] constexpr bool overlaps(const Bounds& other) const {
    return xy().overlaps(other.xy()) && min.z < other.max.z && other.min.z < max.z;
  }
  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

extern template const Type& type_of<Int2>();
extern template const Type& type_of<Rect>();
extern template const Type& type_of<Vec2>();
extern template const Type& type_of<Vec3>();
extern template const Type& type_of<std::optional<Vec2>>();
extern template const Type& type_of<std::vector<Vec2>>();
extern template const Type& type_of<std::vector<Int2>>();

}  // namespace orrery
