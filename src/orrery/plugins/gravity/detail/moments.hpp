// The one place where a Footing changes, so that its moments always come in the same order.
#pragma once

#include <orrery/ecs/events.hpp>
#include <orrery/plugins/gravity/footing.hpp>

namespace orrery::detail::gravity {

struct FootingMoments {
  Emit<Leapt> leapt;
  Emit<LeftGround> left;
  Emit<Landed> landed;
  Emit<BeganStanding> stood;
  Tick tick;

  void stand(Entity entity, Footing& footing, Entity on, Vec3 normal) const {
    if (!footing.standing || footing.on != on) stood({entity, on});
    footing = {true, on, normal, footing.standing ? footing.since : tick};
  }

  void leave(Entity entity, Footing& footing) const {
    if (!footing.standing) return;
    footing = {.since = tick};
    left({entity});
  }
};

/// The speed of something that had `speed` and has since fallen `distance`.
inline float speed_after(float speed, float distance, float pull) {
  return square_root(greater(0, speed * speed + 2 * pull * distance));
}

}  // namespace orrery::detail::gravity
