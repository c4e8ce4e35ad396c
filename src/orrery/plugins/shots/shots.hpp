// Shots: projectiles, which fly straight or in an arc and pass through nothing at any speed, and
// the weapons that launch them. They meet the Ground, solid tiles and boxes with a Collider. A hit
// deals a Blow, and what that does, even removing the shot, is the game's rule: see Blows.
#pragma once

#include <orrery/contracts/blow.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/space/layers.hpp>

namespace orrery {

/// A knob. The entity flies by its Velocity, and should have no Collider.
struct Projectile {
  Vec3 pull;             ///< metres a second, each second: {0, 0, -9.81} seen from above
  float radius = 0.05F;  ///< metres; against walls it is a point
  float mass = 0.01F;    ///< kilograms, for the energy of its Blow
  bool bounces = false;  ///< if not, it stops at the first thing that it meets
  float restitution = 0.35F;
  float friction = 0.3F;  ///< the share of its speed along a surface that a bounce takes
  Layers hits = Layers::all;
};

/// Shots gives this to each Projectile. Give it yourself to name the shooter.
struct ProjectileState {
  Entity shooter;  ///< whom it cannot hit until it has met something else
  bool has_met = false;
  bool rests = false;
  std::optional<Vec3> aim;  ///< where to come down: its first tick lowers its speed for that
};

struct Launcher {
  Name name;
  Name kind;             ///< of its projectiles
  float speed = 30;      ///< metres a second, at full strength
  float min_speed = 0;   ///< after no winding up at all
  float wind_up = 0;     ///< seconds to full strength; with 0 it fires at once
  float pitch = 0;       ///< radians above the level
  float height = 1;      ///< of its muzzle above the Position
  float spread = 0;      ///< radians to each side
  float reload = 0.25F;  ///< seconds
  Name action;           ///< of its owner: held to fire, or to wind up and let go
};

/// A knob: what an entity shoots with.
struct Arms {
  std::vector<Launcher> weapons;
};

/// Shots gives this to whoever has Arms: one for each weapon. Read it, and do not write it.
struct ArmsState {
  struct Hand {
    Tick ready = 0;
    std::optional<Tick> winding;  ///< since when
    bool by_hand = false;

    /// From 0 to 1.
    [[nodiscard]] float strength(const Launcher& weapon, Time time) const;
  };
  std::vector<Hand> hands;
};

// Commands. One that a player gives for the entity of another does nothing.

/// The Shoot that follows is the stronger, the longer this was ago.
struct WindUp {
  static constexpr bool for_players = true;
  Name weapon;  ///< empty for the first
  Entity entity;
};

/// Along its Rotation, unless it is aimed. An aimed arc that was not wound up comes down at its
/// aim, if that is in range. It does nothing while the weapon reloads.
struct Shoot {
  static constexpr bool for_players = true;
  Name weapon;
  std::optional<Vec2> place;
  Entity target;  ///< in place of `place`
  Entity entity;
};

// Moments.

/// To the shooter. The projectile is alive from the end of the phase.
struct ShotFired {
  Entity entity;
  Entity other;
};

/// To a projectile: it has met a collider or a solid Fixture, or with no `other` a wall.
struct ShotHit {
  Entity entity;
  Entity other;
  Vec3 point;
  Vec3 normal;
  float speed = 0;  ///< at which they closed
};

/// To a projectile: it has come down on the ground. A bouncing one lands again and again.
struct ShotLanded {
  Entity entity;
  Vec3 point;
  float speed = 0;
};

/// To a projectile, which then has the fact AtRest.
struct ShotRested {
  Entity entity;
};
struct AtRest {};

class Shots : public Plugin {
 public:
  /// Add it after Collision, if there is one.
  explicit Shots(Motion& /*needed*/) {}
  void install(Setup& setup) override;
};

extern template const Type& type_of<Arms>();
extern template const Type& type_of<Projectile>();

}  // namespace orrery
