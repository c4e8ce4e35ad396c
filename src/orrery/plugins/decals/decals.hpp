// Decals: the marks that Blows leave. They are kept with the entity that they are on, and in its
// own axes, so they go where it goes. To draw them, see paint.hpp.
#pragma once

#include <vector>

#include <orrery/contracts/blow.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/core/transform.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/ecs/spawner.hpp>
#include <orrery/game/plugin.hpp>

namespace orrery {

struct Decal {
  enum class Kind : std::uint8_t { hole, cut, burn, dent };

  /// The mark that it leaves, at its point. Give each of a tick another `salt`.
  static Decal of(const Blow& blow, Time time, std::uint64_t salt);
  /// From 1 down to 0 in the last third of its time.
  [[nodiscard]] float opacity(Time time) const;

  Kind kind = Kind::hole;
  Vec3 at;             ///< from the entity's Position, before its Rotation
  float size = 0.15F;  ///< a radius, or half a cut's length
  float angle = 0;     ///< of a cut
  std::uint32_t seed = 0;
  Tick made = 0;
  float lasts = 0;  ///< seconds; 0 for ever
};

/// An entity that has this takes decals: from a Blow whose target it is, and from a blast that
/// reaches it. A game may add its own to the list.
struct Scars {
  /// With their `lasts`, and in place of the oldest if they are full.
  void add(Decal decal);

  float lasts = 0;          ///< for the new ones
  float reach = 1;          ///< metres from its Position to its farthest point
  std::uint32_t most = 64;  ///< then the oldest goes
  std::vector<Decal> decals;
};

/// A resource: the marks of Blows with no target on the Ground of a side view, in the world's axes.
struct GroundScars {
  Scars scars{.most = 256};
};

/// For what finds that a Blow with no target has reached it. `at` and `turn` are the entity's.
void scar(const Changes& changes, Entity entity, const Blow& blow, Vec3 at, Quat turn, Time time);

class Decals : public Plugin {
 public:
  void install(Setup& setup) override;
};

extern template const Type& type_of<Decal>();
extern template const Type& type_of<Scars>();

}  // namespace orrery
