// Drops: water in the air and on things. Each Spill becomes small round bodies with no friction, so
// they push and are pushed, run off slopes, and bear up what is lighter. They wet Fuel, and join
// the Liquid where they meet it or the Ground.
#pragma once

#include <orrery/contracts/time.hpp>
#include <orrery/plugins/bodies/bodies.hpp>

namespace orrery {

/// A resource.
struct DropSettings {
  [[nodiscard]] Result<> check() const;

  float litres = 3;           ///< in the largest
  float depth = 0.5F;         ///< along Z. A body of this depth floats on them at its true draught
  float lasts = 60;           ///< seconds, after which one trickles down to what is below
  std::uint32_t most = 4000;  ///< beyond which a Spill does so at once
};

struct WaterDrop {
  float litres = 0;
  Tick made = 0;
};

/// A moment of the world.
struct DropLanded {
  Vec3 point;
  float litres = 0;
};

class Drops : public Plugin {
 public:
  explicit Drops(Bodies& /*needed*/, DropSettings settings = {}) : settings_(settings) {}
  void install(Setup& setup) override;

 private:
  DropSettings settings_;
};

}  // namespace orrery
