// Gravity: a pull in any direction, what it pulls, and the moments of meeting and leaving the
// ground. For characters see walker.hpp, and for what carries them platform.hpp.
#pragma once

#include <orrery/plugins/gravity/footing.hpp>
#include <orrery/plugins/gravity/platform.hpp>
#include <orrery/plugins/gravity/walker.hpp>
#include <orrery/plugins/motion/motion.hpp>

namespace orrery {

/// Walkers move just after Motion, so Collision sees them in the same tick. A system that steers
/// them or changes the Pull goes `before<Gravity>`.
class Gravity : public Plugin {
 public:
  explicit Gravity(Motion& motion, Pull first = {}) : motion_(&motion), first_(first) {}
  void install(Setup& setup) override;

 private:
  Motion* motion_;
  Pull first_;
};

}  // namespace orrery
