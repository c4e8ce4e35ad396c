// The one place where a Footing changes, so that its moments always come in the same order.
#pragma once

#include <orrery/plugins/gravity/footing.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail::gravity {

struct FootingMoments {
  Notice<Leapt> leapt;
  Notice<LeftGround> left;
  Notice<Landed> landed;
  Notice<BeganStanding> stood;
  Tick tick;

  void stand(Entity entity, Footing& footing, Entity on, Vec3 normal) const {
    if (!footing.standing || footing.on != on) stood.on_return({entity, on});
    footing = {true, on, normal, footing.standing ? footing.since : tick};
  }

  void leave(Entity entity, Footing& footing) const {
    if (!footing.standing) return;
    footing = {.since = tick};
    left.on_return({entity});
  }
};

/// The speed of something that had `speed` and has since fallen `distance`.
inline float speed_after(float speed, float distance, float pull) {
  return square_root(greater(0, speed * speed + 2 * pull * distance));
}

}  // namespace orrery::detail::gravity
