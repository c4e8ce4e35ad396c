// How a sound at a place is heard: what is in view is loud, and on the side where it is seen.
#pragma once

#include <span>

#include <orrery/contracts/space.hpp>

namespace orrery {

struct Listener {
  Vec2 place;
  /// From there to what is seen at the right edge of the picture. Its length is the reach.
  Vec2 right{10, 0};
};

struct Heard {
  float volume = 1;
  float pan = 0;
};

/// A sound has its full volume within a third of its range, and none beyond the range, which is
/// three times a listener's reach unless it is given in metres. It comes the short way round a
/// wrapping Space. It is as loud as for the listener who hears it best.
Heard hear(Vec2 place, std::span<const Listener> listeners, const Space& space, float range = 0);

}  // namespace orrery
