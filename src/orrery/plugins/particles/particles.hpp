// Particles: sparks, dust and smoke that are a function of game time. The World holds only when and
// where they were given off, and none of them touches anything. To draw them, see paint.hpp.
#pragma once

#include <limits>

#include <orrery/contracts/time.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/game/plugin.hpp>
#include <orrery/plugins/particles/style.hpp>

namespace orrery {

/// A command: a style's count of particles, all at once.
struct Burst {
  Name style;
  Vec3 at;       ///< from the entity, and turned with it, if there is one
  Vec2 heading;  ///< zero for the entity's Rotation, or else +X
  Color tint = colors::white;
  Entity entity;  ///< it needs a Position, and may be despawned in the same tick
};

/// A knob: the entity gives off a style's rate of particles, which stay behind as it moves.
struct ParticleEmitter {
  Name style;
  bool on = true;
  Vec3 offset;   ///< from the Position, turned by the Rotation
  Vec2 heading;  ///< zero for the Rotation, or else +X
  Color tint = colors::white;
};

/// The plugin's own entities have this alone: a burst, or a time in which an emitter stood still or
/// went straight at one speed. It is despawned once its last particle has died.
struct Spray {
  static constexpr Tick open = std::numeric_limits<Tick>::max();

  Name style;
  std::uint64_t key = 0;  ///< from which its particles' numbers are drawn
  Tick since = 0;
  Tick until = 0;  ///< `since` for a burst
  Vec3 from;
  Vec3 velocity;
  Vec2 heading{1, 0};
  Color tint = colors::white;
  Entity source;  ///< an emitter; null for a burst
  Vec3 wind;
};

/// The plugin keeps this on an emitter that is on. Do not write it.
struct Emitting {
  Entity spray;
  Vec3 last;  ///< where it was a tick ago
};

/// It runs at the end of `post_update`, once things have moved.
class Particles : public Plugin {
 public:
  explicit Particles(ParticleStyles::Definition definition) : definition_(std::move(definition)) {}
  void install(Setup& setup) override;

 private:
  ParticleStyles::Definition definition_;
};

extern template const Type& type_of<Burst>();

}  // namespace orrery
