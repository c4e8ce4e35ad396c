// Motion: moves entities by their velocity, steers them, and applies the Space's edges. Things
// pass through each other: for that, see collision.hpp.
#pragma once

#include <orrery/core/type_of.hpp>
#include <orrery/game/plugin.hpp>
#include <orrery/plugins/motion/velocity.hpp>

namespace orrery {

/// The limits within which an entity's Velocity follows its Course.
struct Steering {
  static constexpr float unlimited = 1e30F;

  float max_speed = 5;          ///< metres a second
  float max_acceleration = 20;  ///< metres a second, each second; also for braking
  float max_turn = unlimited;   ///< radians a second; a Rotation, if there is one, turns with it
};

/// Where an entity with Steering wants to go.
struct Course {
  Vec2 direction;  ///< a length of 1 or more asks for full speed, and zero for a halt
};

/// Steering leaves the velocity along this alone, so that a steered Weight falls. Gravity adds it
/// and keeps it.
struct PulledAlong {
  Vec2 direction;  ///< of length 1, or zero
};

/// Steering leaves the Rotation alone, so that the entity can go backwards or sideways.
struct OwnHeading {};

/// How good the going is where the entity stands. The Board keeps it.
struct Traction {
  float speed = 1;  ///< times its `max_speed`
};

enum class Gait : std::uint8_t { still, moving, braking };

/// Gives an entity the moments StartedMoving, StartedBraking and StoodStill.
struct Pace {
  float still_below = 0.01F;  ///< metres a second
  Vec3 axes{1, 1, 1};         ///< those that count; {1, 0, 0} ignores falling in a side view
  Gait gait = Gait::still;    ///< kept by Motion
  float speed = 0;            ///< kept by Motion
};

/// It was still or braking, and now gains or holds speed.
struct StartedMoving {
  Entity entity;
};

/// It began to lose speed.
struct StartedBraking {
  Entity entity;
};

struct StoodStill {
  Entity entity;
};

/// Motion keeps this on a mover that is wholly beyond an open edge. Spawn with it to come in from
/// outside without a LeftSpace.
struct Outside {};

/// A mover's Box, or its Position if it has none, has gone wholly beyond an open edge.
struct LeftSpace {
  Entity entity;
  Vec2 side;  ///< outwards: {-1, 0} for the low end of X, and both parts set at a corner
};

class Motion : public Plugin {
 public:
  void install(Setup& setup) override;

  // For the engine.

  /// For a plugin that bounces Colliders off the edges that stop: Motion lets them through.
  void leave_colliders_unstopped() { stops_colliders_ = false; }
  /// For a plugin that corrects positions or velocities: call this last in its `install`. Pace and
  /// LeftSpace are then judged at that place, unless another plugin names a later one.
  void report_from(Setup& setup, Phase phase);

 private:
  bool stops_colliders_ = true;
  Phase report_phase_ = Phase::update;
  int reports_ = 0;  ///< how many places have been named; only the last one reports
};

extern template const Type& type_of<Course>();
extern template const Type& type_of<Steering>();

}  // namespace orrery
