// Collision: keeps solid boxes out of each other, of solid tiles and of edges that stop; bounces
// them; and reports what touched. Boxes do not turn and have no friction.
//
// Every mover is swept along its way in the tick, so no speed takes it through a thin wall.
#pragma once

#include <orrery/plugins/collision/contact.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/space/box.hpp>

namespace orrery {

struct CollisionSettings {
  /// Metres a second. Things that already touch and close more slowly than this come to rest,
  /// unless their restitution is 1.
  float rest_speed = 1;
};

class Collision : public Plugin {
 public:
  explicit Collision(Motion& motion, CollisionSettings settings = {});
  void install(Setup& setup) override;

 private:
  CollisionSettings settings_;
};

}  // namespace orrery
