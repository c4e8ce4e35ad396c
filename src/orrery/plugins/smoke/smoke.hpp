// Smoke: makes a puff of each Fume, in a side view with Y up. Smoke and steam rise, dust sinks, and
// all swell, drift on the Air and thin away.
#pragma once

#include <orrery/contracts/fume.hpp>
#include <orrery/game/plugin.hpp>

namespace orrery {

struct Puff {
  /// From 0 to 1, with its colour's alpha.
  [[nodiscard]] float thickness() const;

  Fume::Kind kind = Fume::Kind::smoke;
  Vec3 at;
  Vec3 velocity;
  float radius = 0;
  Color color;
  float age = 0;  ///< the share of its life
  std::uint32_t seed = 0;
};

/// A resource.
struct Puffs {
  /// How thick all of them are at a point, from 0 to 1: for sight, or for coughing.
  [[nodiscard]] float thickness(Vec3 point) const;

  std::uint32_t most = 600;  ///< then the oldest goes
  std::vector<Puff> all;
};

/// A moment of the world.
struct Puffed {
  Fume::Kind kind = Fume::Kind::smoke;
  Vec3 point;
};

class Smoke : public Plugin {
 public:
  void install(Setup& setup) override;
};

}  // namespace orrery
