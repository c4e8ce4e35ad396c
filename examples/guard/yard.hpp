// What the yard's rules, kinds and painters share.
#pragma once

#include <orrery/contracts/placement.hpp>
#include <orrery/core/name.hpp>

namespace orrery {
class Rules;
}

namespace guard {
using namespace orrery;  // NOLINT(google-build-using-namespace)

enum class Layer : std::uint8_t { sentry };

struct Thief {};

/// It throws a round pool of light ahead of its bearer.
struct Lantern {
  float ahead = 1.2F;  ///< metres to the pool's centre
  float radius = 2;

  [[nodiscard]] Vec2 pool(Vec2 bearer, Vec2 facing) const { return bearer + facing * ahead; }
};

/// A sentry's own place at the gate.
struct Station {
  Vec2 place;
};

/// Something that stands in the yard or is built into its wall.
struct Prop {
  Name picture;
};

/// A message.
struct Shout {};

void define_rules(Rules& rules);

}  // namespace guard
