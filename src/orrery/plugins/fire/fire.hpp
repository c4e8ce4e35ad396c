// Fire, in a side view with Y up: it warms, dries, lights and eats Fuel, leans with the Air, and
// provides the Heat. Its smoke and steam are Fumes, which plugins/smoke makes into puffs.
#pragma once

#include <orrery/contracts/fuel.hpp>
#include <orrery/contracts/fume.hpp>
#include <orrery/contracts/heat.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/game/plugin.hpp>

namespace orrery {

/// A resource.
struct FireSettings {
  [[nodiscard]] Result<> check() const;

  /// At 1, a patch burns for four seconds, and two more for each kilogram to a square metre of it.
  float pace = 1;
  float merging = 0.5F;   ///< metres: flames with less of a gap are one blaze
  float most_fumes = 40;  ///< in a second, from all blazes together
  Vec3 up{0, 1, 0};  ///< the way that flames rise, of length 1: {0, 0, 1} in a game seen from above
};

/// A flame that needs no Fuel, such as a torch's. It goes out under the Liquid.
struct Burner {
  Vec3 at;  ///< from the entity's Position, before its Rotation
  float kilowatts = 20;
  float radius = 0.15F;
  bool lit = true;
};

/// A command: such a flame at a point, for a while. A blast makes a fireball.
struct Kindle {
  Vec3 point;
  float seconds = 4;
  float kilowatts = 20;
  float radius = 0.2F;
};

/// One or more flames as they burn together.
struct Blaze {
  /// Kilowatts on a square metre of a ball there.
  [[nodiscard]] float flux(Vec3 point, float ball) const;
  /// Beyond which that is too little to count.
  [[nodiscard]] Bounds reach() const;

  Vec3 foot;
  Vec3 flame;  ///< from its foot to its tip
  float radius = 0;
  float kilowatts = 0;
  float soot = 0;
  Entity on;  ///< whose its first flame is
  std::uint32_t seed = 0;
};

/// A resource that the Fire keeps.
struct Blazes {
  struct Kindling {
    Kindle flame;
    Tick until = 0;
    bool is_blast = false;
  };

  std::vector<Blaze> all;
  std::vector<Kindling> kindlings;
  std::vector<Entity> burning;  ///< as the rules last heard, in order
  double boiled = 0;            ///< litres, since the stage began
};

// Moments of an entity with Fuel.

struct CaughtFire {
  Entity entity;
};

/// Its last flame is out, or it is gone.
struct FireWentOut {
  Entity entity;
  bool doused = false;
};

/// None of it that can burn is left.
struct BurntUp {
  Entity entity;
};

/// The Fire's Heat. Systems get it as `Provided<Heat>`.
class FireHeat final : public Heat {
 public:
  explicit FireHeat(const Blazes& blazes) : blazes_(blazes.all) {}

  [[nodiscard]] bool is_cold() const override { return blazes_.empty(); }
  [[nodiscard]] float flux(Vec3 point, float radius) const override;
  [[nodiscard]] bool reaches(const Bounds& box) const override;

  struct Source {
    explicit Source(Access& access) : blazes(access) {}
    [[nodiscard]] FireHeat make(const SystemRun& run) const { return FireHeat(*blazes.make(run)); }

    Resource<const Blazes>::Source blazes;
  };

 private:
  std::span<const Blaze> blazes_;
};

class Fire : public Plugin {
 public:
  explicit Fire(FireSettings settings = {}) : settings_(settings) {}
  void install(Setup& setup) override;

 private:
  FireSettings settings_;
};

extern template const Type& type_of<Blaze>();
extern template const Type& type_of<Blazes>();
extern template const Type& type_of<Kindle>();

}  // namespace orrery
