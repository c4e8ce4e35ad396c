// Where an entity is. One position and one rotation serve boxes, sprites and everything else.
#pragma once

#include <orrery/core/transform.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

/// An entity's centre, in metres. Planar simulation runs in XY; Z is height in a top-down game and
/// depth in a side view, and either way higher is nearer the viewer.
struct Position {
  float x = 0;
  float y = 0;
  float z = 0;

  static constexpr Position at(Vec2 point, float z = 0) { return {point.x, point.y, z}; }
  [[nodiscard]] constexpr Vec2 xy() const { return {x, y}; }
  [[nodiscard]] constexpr Vec3 xyz() const { return {x, y, z}; }
  constexpr void set_xy(Vec2 point) { *this = at(point, z); }
  friend constexpr bool operator==(Position, Position) = default;
};

/// Which way an entity is turned. Without one it faces +X.
struct Rotation {
  Quat turn;

  /// In the plane, anticlockwise from +X.
  static Rotation from_angle(float angle) { return {Quat::around({0, 0, 1}, angle)}; }
  /// In the plane. The way may have any length, and with none it faces +X.
  static Rotation towards(Vec2 way) {
    const float size = length(way);
    if (!(size > 1e-15F && size < 1e15F)) [[unlikely]]
      return way == Vec2{} ? Rotation{} : from_angle(angle_of(way));
    // Half the angle, from whichever of two forms subtracts nothing.
    const Vec2 half = normalized(way.x >= 0 ? Vec2{size + way.x, way.y}
                                            : Vec2{way.y, size - way.x} * (way.y < 0 ? -1.0F : 1));
    return {{0, 0, half.y, half.x}};
  }
  [[nodiscard]] constexpr Vec2 facing() const {
    return {1 - 2 * (turn.y * turn.y + turn.z * turn.z), 2 * (turn.x * turn.y + turn.w * turn.z)};
  }
  [[nodiscard]] float angle() const { return angle_of(facing()); }
  friend constexpr bool operator==(Rotation, Rotation) = default;
};

/// Emit this when an entity is put somewhere else at a stroke, and it is not drawn in between.
struct Teleported {
  Entity entity;
};

extern template const Type& type_of<Position>();
extern template const Type& type_of<Rotation>();
extern template const Type& type_of<Teleported>();

}  // namespace orrery
