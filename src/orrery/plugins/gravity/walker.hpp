// The character controller. Spawn a Position, a Box, a Walker and a WalkerInput, and write the
// input each tick. Gravity adds the rest.
//
// A walker's box does not turn, so it takes the pull along the nearest axis. Along X or Y that is a
// side view; along Z it walks in the plane and jumps out of it.
#pragma once

#include <orrery/contracts/time.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// How a character moves, in metres and seconds. Any of it may change in play.
struct Walker {
  float speed = 6;
  float ground_acceleration = 70;  ///< also for stopping
  float air_acceleration = 45;
  float climb_speed = 4;
  float jump_height = 2;   ///< with the button held to the top
  float release_pull = 3;  ///< times the pull, on the way up once the button is let go
  float falling_pull = 1;  ///< times the pull, on the way down
  float max_fall_speed = 30;
  float grace_time = 0.1F;        ///< for which it can still jump after walking off a ledge
  float buffer_time = 0.12F;      ///< for which a press waits for the ground
  float max_slope = degrees(50);  ///< it slides down anything steeper
  float step_height = 0.25F;      ///< it steps over less, and slips past a ceiling's corner by less
};

/// What a player or a bot asks of a walker.
struct WalkerInput {
  Vec2 move;  ///< in the world's directions, up to 1: across the pull it walks, along it it climbs
  bool jump = false;       ///< for the one tick of a press
  bool hold_jump = false;  ///< for as long as the button is down
  bool drop = false;       ///< through the one-way tile or platform that it stands on
};

/// A walker's running state. Set it to `WalkerState{}` when you move one by hand.
struct WalkerState {
  /// Its own, without what carries it. Write this for a knock or a spring: the Velocity component
  /// only reports the last move.
  Vec3 velocity;
  Vec3 up;  ///< the axis against the pull
  bool climbing = false;
  bool leaping = false;  ///< on the way up from a jump
  Vec2 carried;          ///< the velocity that it keeps in the air from a platform
  Tick jump_until = 0;
  Tick grace_until = 0;
  Tick drop_until = 0;
  Entity dropped_through;
};

/// Each tick in which a solid platform presses a walker against something else. Tiles hold, and
/// the platform passes through.
struct Crushed {
  Entity entity;
  Entity other;
};

extern template const Type& type_of<Walker>();
extern template const Type& type_of<WalkerInput>();

}  // namespace orrery
