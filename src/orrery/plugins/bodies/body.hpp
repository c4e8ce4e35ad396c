// A rigid body and its joints, as data. The Bodies plugin, in bodies.hpp, acts on these.
#pragma once

#include <optional>
#include <vector>

#include <orrery/contracts/substance.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/plugins/bodies/outline.hpp>
#include <orrery/plugins/motion/velocity.hpp>
#include <orrery/plugins/space/layers.hpp>

namespace orrery {

/// It turns in XY, and meets what overlaps its depth along Z. Its Velocity is that of its centre of
/// mass. The plugin adds a Rotation, a Velocity and the rest that it needs.
struct RigidBody {
  /// With that substance's density, friction and bounce.
  static RigidBody of(Convex shape, const Substance& substance, float depth = 1);
  /// Its message names the field.
  [[nodiscard]] Result<> check() const;
  /// Kilograms.
  [[nodiscard]] float whole_mass() const;

  std::vector<Convex> outline{Convex::box({1, 1})};  ///< about its Position
  /// Nothing pushes it, but it moves by its own Velocity and Spin.
  bool fixed = false;
  float density = 500;    ///< kilograms a cubic metre
  float friction = 0.6F;  ///< two have the square root of their product
  float restitution = 0;  ///< the larger of two counts
  float depth = 1;        ///< along Z, centred on its Position

  float rolling = 0;     ///< resistance: the share of its weight that slows it as it rolls
  float pull_scale = 1;  ///< of gravity
  float drag = 1;        ///< its coefficient in air and water
  bool upright = false;  ///< it never turns
  bool may_sleep = true;
  bool quiet = false;  ///< its contacts are no moments, and deal no Blows
  Layers layers = Layers::standard;
  Layers hits = Layers::all;  ///< two meet only if each hits a layer of the other

  // For what is not solid and even. At 0, each follows from the outline.
  float mass = 0;
  float volume = 0;             ///< cubic metres that it displaces
  float gyration = 0;           ///< its moment of inertia, divided by its mass
  std::optional<Vec2> balance;  ///< its centre of mass
};

/// Radians a second, anticlockwise.
struct Spin {
  float rate = 0;
};

/// Running state. A body wakes by itself when it, or anything that it touches, is changed.
struct Repose {
  bool asleep = false;
  std::uint16_t still = 0;  ///< ticks
  std::uint32_t stamp = 0;  ///< of how it lay as it fell asleep
};

/// Joins two bodies. It is a component of any entity, and does nothing while either is gone.
struct Joint {
  enum class Kind : std::uint8_t { revolute, distance, weld };
  [[nodiscard]] Result<> check() const;

  Kind kind = Kind::revolute;
  Entity a;
  Entity b;   ///< null for the world
  Vec2 on_a;  ///< from its Position, before its Rotation
  Vec2 on_b;
  /// For a distance, the metres that it keeps between. For a revolute, the angles of `a` beside
  /// `b`, within half a turn either way; none if they are the same. A weld keeps the angle `least`.
  float least = 0;
  float most = 0;
  float frequency = 0;  ///< above 0, a distance is a spring of that many swings a second
  float damping = 0.3F;
  float motor_speed = 0;   ///< at which a revolute turns `a`, in radians a second
  float motor_torque = 0;  ///< the most that it uses for that, in newton metres
  float strength = 0;      ///< newtons at which it breaks; 0 for never
  bool collide = false;    ///< the two still meet
};

/// A command: an impulse, in kg m/s.
struct PushBody {
  Entity entity;
  Vec3 impulse;
  std::optional<Vec2> at;  ///< in the world; or else at its centre of mass
};

// Moments. Contacts are Collision's: Meeting, Touching and Parting.

struct BodySlept {
  Entity entity;
};

struct BodyWoke {
  Entity entity;
};

/// It was dry, and is now partly in the Liquid.
struct BodyDipped {
  Entity entity;
  float speed = 0;
};

/// The entity has lost its Joint.
struct JointBroke {
  Entity entity;
  Entity a;
  Entity b;
};

extern template const Type& type_of<Joint>();
extern template const Type& type_of<RigidBody>();
extern template const Type& type_of<Spin>();

}  // namespace orrery
