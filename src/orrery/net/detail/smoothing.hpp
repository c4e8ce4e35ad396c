// Hides rollbacks from the eye: what one has moved is drawn gliding to its right place. The game's
// own World is never touched.
#pragma once

#include <map>

#include <orrery/net/rollback.hpp>

namespace orrery::net {

class Smoothing {
 public:
  /// Seconds in which half of an error goes.
  static constexpr float half_life = 0.05F;

  /// What was teleported, or spawned since the shared past, jumps.
  void note(const Correction& correction);
  void pass(float seconds);
  void clear() { errors_.clear(); }
  /// Moves the Positions of a copy that is only for drawing.
  void apply(World& picture) const;
  [[nodiscard]] bool is_idle() const { return errors_.empty(); }

 private:
  struct Offset {
    Vec3 metres;
    float age = 0;  ///< seconds
  };
  std::map<Entity, Offset> errors_;
};

}  // namespace orrery::net
