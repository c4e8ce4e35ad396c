// The pull, and how things stand under it. Walkers and ordinary movers share all of this.
#pragma once

#include <orrery/contracts/time.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// A resource, which any system may change.
struct Pull {
  Vec3 acceleration{0, -9.81F, 0};  ///< metres a second, each second
  float ground = 0;  ///< the height along Z on which things land, while the pull has a part to -Z
};

/// Makes an ordinary mover fall. It lands on the Pull's ground and on edges that stop; with a
/// Collider and the Collision plugin, on solid tiles and other colliders too.
struct Weight {
  float scale = 1;  ///< of the pull; a balloon's is negative
};

/// Gravity adds this to each Walker and Weight, and keeps it.
struct Footing {
  bool standing = false;
  Entity on;       ///< what it stands on; null for tiles, an edge or the ground
  Vec3 normal;     ///< of what it stands on
  Tick since = 0;  ///< when `standing` last changed
};

/// A command: a standing Weight jumps. A Walker has WalkerInput instead.
struct Leap {
  static constexpr bool for_players = true;

  Entity entity;
  float height = 1;  ///< metres
};

// The moments.

struct Leapt {
  Entity entity;
  float speed = 0;  ///< against the pull
};

/// It stood, and has leapt, walked off, taken a ladder or been pulled away.
struct LeftGround {
  Entity entity;
};

/// It came down on something. A ball lands at every bounce.
struct Landed {
  Entity entity;
  float speed = 0;  ///< along the pull, at the instant of touching
  Entity other;
};

/// It has landed and stays, or has stepped on to something else.
struct BeganStanding {
  Entity entity;
  Entity other;
};

extern template const Type& type_of<Leap>();
extern template const Type& type_of<Pull>();

}  // namespace orrery
