// How an entity moves. The Motion plugin, in motion.hpp, acts on these.
#pragma once

#include <orrery/contracts/cadence.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

/// Metres a second. Motion moves whatever has this and a Position.
struct Velocity {
  float x = 0;
  float y = 0;
  float z = 0;

  static constexpr Velocity of(Vec2 planar, float z = 0) { return {planar.x, planar.y, z}; }
  [[nodiscard]] constexpr Vec2 xy() const { return {x, y}; }
  [[nodiscard]] constexpr Vec3 xyz() const { return {x, y, z}; }
  constexpr void set_xy(Vec2 planar) { *this = of(planar, z); }
  friend constexpr bool operator==(Velocity, Velocity) = default;
};

/// What carries an entity along beside its own Velocity: a current, a belt, a wind. Steering,
/// bounces and Pace leave it out.
struct Drift {
  Vec2 velocity;  ///< metres a second
};

/// A controller moves this entity, such as a character or a lift. Motion neither moves, steers,
/// wraps nor stops it, and nothing pushes it, but it pushes colliders and has contacts. Keep its
/// Velocity, plus any Drift, true to its last move, because Collision sweeps it back along that.
struct SelfMoved {};

extern template const Type& type_of<Drift>();
extern template const Type& type_of<SelfMoved>();
extern template const Type& type_of<Velocity>();

}  // namespace orrery
