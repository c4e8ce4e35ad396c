// The room that an entity takes up, and whether it is solid. These are data alone: Spatial finds
// boxes, and Collision or a character's controller acts on them.
#pragma once

#include <orrery/contracts/placement.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/plugins/space/layers.hpp>

namespace orrery {

/// An axis-aligned box, centred on the entity's Position. It does not turn with a Rotation.
/// A negative size counts as zero. A box that is not finite, or reaches past 1e15 m, meets nothing.
struct Box {
  Vec2 size{1, 1};                   ///< metres
  Layers layers = Layers::standard;  ///< that it is on
  float height = 0;                  ///< along Z, centred too; 0 reaches every height

  [[nodiscard]] constexpr Vec2 half() const { return greater(size, Vec2{}) * 0.5F; }
  [[nodiscard]] constexpr Rect at(Position position) const {
    return {position.xy() - half(), position.xy() + half()};
  }
};

/// Makes a Box solid. Without a Velocity it is a wall, which nothing moves.
struct Collider {
  static constexpr float immovable = 0;

  float mass = 1;  ///< kilograms, or `immovable`
  /// The share of the closing speed that a strike gives back, from 0 to 1. The larger of two
  /// counts.
  float restitution = 0;
  Layers hits = Layers::all;  ///< two colliders meet only if each hits a layer of the other
};

/// Makes a Box report the boxes and solid tiles that it overlaps or passes. It pushes nothing.
struct Sensor {
  Layers detects = Layers::all;
};

extern template const Type& type_of<Box>();
extern template const Type& type_of<Collider>();
extern template const Type& type_of<Sensor>();

}  // namespace orrery
