// What the Air does to springs and to falling things, in closed form. These keep no state, so a
// painter may ask for any moment.
#pragma once

#include <orrery/contracts/air.hpp>

namespace orrery {

struct SwaySpring {
  float frequency = 0.5F;  ///< swings a second, if it had no damping; at least 0.01
  float damping = 0.3F;    ///< 1 just stops it swinging; at least 0.05
};

/// The wind as a damped spring at that point follows it: late, overshooting and ringing. In a
/// steady wind it is that wind. Scale it by the spring's give. It asks the Air `samples` times.
Vec3 swayed(const Air& air, Vec3 point, SwaySpring spring, int samples = 16);

/// What falls at its greatest speed from the start, as leaves, seeds and flakes do.
struct Flutter {
  float speed = 1;       ///< metres a second, down Y
  float carried = 1;     ///< the share of the wind that it takes
  float flutter = 0.3F;  ///< metres from side to side
  float phase = 0;       ///< of that, in turns
};

/// Where it is now, if it left `from` that many seconds ago.
Vec3 fallen(const Air& air, Vec3 from, float seconds, const Flutter& thing);

}  // namespace orrery
