// Water: ponds, puddles, floods and tubs in a side view, with Y up. It lies on the Ground, is
// filled by the Air's rain, wets Fuel, and provides the Liquid. For water in the air, see
// plugins/drops.
#pragma once

#include <orrery/contracts/placement.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/game/plugin.hpp>
#include <orrery/plugins/water/sheet.hpp>

namespace orrery {

/// A resource, so a game may change it in play, all but the `cell`.
struct WaterSettings {
  [[nodiscard]] Result<> check() const;

  float cell = 0.25F;  ///< metres
  WaterDrag drag;
  /// Metres a second in the hardest rain, on ponds, puddles and tubs. Dry ground drinks its own.
  float downpour = 0.001F;
  float soaking = 0.08F;  ///< litres a second that such rain leaves on a square metre of Fuel
  float drying = 0.006F;  ///< and that leave it again, when no rain falls
};

/// Of glass, and open at the top. The entity's Position is the middle of its floor, and the plugin
/// gives it a fixed RigidBody, and Scars.
struct Tub {
  static constexpr float glass = 0.06F;  ///< metres thick

  Vec3 size{3, 1.5F, 1};  ///< inside
  float full = 0.6F;      ///< at first
};

/// Running state of a Tub.
struct TubWater {
  [[nodiscard]] double litres() const { return sheet.litres() + spilling[0] + spilling[1]; }

  WaterSheet sheet;
  float raised = 0;                 ///< metres, by the things in it
  std::array<float, 2> spilling{};  ///< litres that hang on its left and right rim
};

/// It lets out water from the entity's Position.
struct Spout {
  float litres = 60;  ///< a second
  Vec3 velocity;
};

/// A command.
struct Pour {
  Vec3 point;
  float litres = 10;
  Vec3 velocity;
};

struct Ripple {
  static constexpr float lasts = 1.6F;  ///< seconds

  Vec3 point;
  float strength = 0;  ///< about 1 for a thrown stone
  Tick made = 0;
};

/// Litres since the stage began. What has come, less what has gone, is in the GroundWater, the
/// tubs, the Drops and the Fuel, or has been boiled by the Fire.
struct WaterLedger {
  double given = 0;  ///< by ponds, tubs, spouts and pouring
  double rained = 0;
  double seeped = 0;
  double dried = 0;  ///< off Fuel
};

/// A resource that the Water keeps.
struct GroundWater {
  WaterSheet sheet;
  std::vector<Ripple> ripples;  ///< in tubs too
  WaterLedger ledger;
};

/// A Pond has this once it has been filled.
struct PondFilled {};

// Moments.

/// Water has gone over a Tub's rim.
struct TubSpilt {
  Entity entity;
  float litres = 0;
};

/// Its Fuel was dry, and is now wet.
struct GotWet {
  Entity entity;
};

/// The Water's Liquid. Systems get it as `Provided<Liquid>`, and painters make one from the World.
class WaterLiquid final : public Liquid {
  using Tubs = Query<const Position, const Tub, const TubWater>;

 public:
  explicit WaterLiquid(const World& world)
      : WaterLiquid(world.resource<GroundWater>(),
                    world.query<const Position, const Tub, const TubWater>()) {}

  [[nodiscard]] bool is_dry() const override { return tubs_.empty() && ground_ == nullptr; }
  /// In a tub that is dry, it is the floor, with a depth of 0.
  [[nodiscard]] std::optional<LiquidColumn> at(Vec3 point) const override;

  struct Source {
    explicit Source(Access& access) : ground(access), tubs(access) {}
    [[nodiscard]] WaterLiquid make(const SystemRun& run) const {
      return {&*ground.make(run), tubs.make(run)};
    }

    Resource<const GroundWater>::Source ground;
    Tubs::Source tubs;
  };

 private:
  struct Held {
    Bounds room;
    const TubWater* water;
  };
  WaterLiquid(const GroundWater* ground, const Tubs& tubs);

  const GroundWater* ground_;
  std::vector<Held> tubs_;
};

class Water : public Plugin {
 public:
  explicit Water(WaterSettings settings = {}) : settings_(settings) {}
  void install(Setup& setup) override;

 private:
  WaterSettings settings_;
};

extern template const Type& type_of<GroundWater>();
extern template const Type& type_of<Ripple>();
extern template const Type& type_of<Tub>();
extern template const Type& type_of<TubWater>();
extern template const Type& type_of<WaterLedger>();

}  // namespace orrery
