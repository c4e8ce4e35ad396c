// Collision: keeps solid boxes out of each other, of solid tiles and of edges that stop; bounces
// them; and reports what touched. Boxes do not turn and have no friction.
//
// Every mover is swept along its way in the tick, so no speed takes it through a thin wall.
#pragma once

#include <orrery/plugins/collision/contact.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/space/box.hpp>

namespace orrery {

/// A resource, so a game may change it in play.
struct CollisionSettings {
  /// Metres a second. Things that already touch and close more slowly than this come to rest,
  /// unless their restitution is 1.
  float rest_speed = 1;
  Vec2 up{0, 1};  ///< the side from which one-way tiles are solid
};

class Collision : public Plugin {
 public:
  /// A collider is tested against at least this many movable ones of its own size or larger, and as
  /// many immovable ones. Only a heap on one spot has more, and it then spreads over several ticks.
  static constexpr std::uint32_t most_neighbours = 64;
  /// If the sensors find more than this in one tick, each reports only an equal share of it.
  static constexpr std::size_t most_overlaps = 1 << 20;

  explicit Collision(Motion& motion, CollisionSettings settings = {});
  void install(Setup& setup) override;

 private:
  Motion* motion_;
  CollisionSettings settings_;
};

}  // namespace orrery
