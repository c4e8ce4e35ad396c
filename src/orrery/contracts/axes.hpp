// An entity's Position and Rotation as three axes, for taking many points to the world and back.
#pragma once

#include <orrery/contracts/placement.hpp>

namespace orrery {

struct Axes {
  Axes(Vec3 at, Quat turn)
      : origin(at), x(turn * Vec3{1, 0, 0}), y(turn * Vec3{0, 1, 0}), z(turn * Vec3{0, 0, 1}) {}
  /// The rotation may be null.
  Axes(const Position& position, const Rotation* rotation)
      : Axes(position.xyz(), rotation != nullptr ? rotation->turn : Quat{}) {}

  [[nodiscard]] Vec3 turned(Vec3 own) const { return x * own.x + y * own.y + z * own.z; }
  [[nodiscard]] Vec3 turned_back(Vec3 way) const { return {dot(way, x), dot(way, y), dot(way, z)}; }
  [[nodiscard]] Vec3 to_world(Vec3 own) const { return origin + turned(own); }
  [[nodiscard]] Vec3 to_own(Vec3 point) const { return turned_back(point - origin); }

  Vec3 origin;
  Vec3 x;
  Vec3 y;
  Vec3 z;
};

}  // namespace orrery
