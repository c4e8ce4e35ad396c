// The Land: uneven ground for a side view, with Y up, and with a hollow for each Pond. It provides
// the Ground, on which bodies rest and water runs.
#pragma once

#include <orrery/contracts/ground.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/game/plugin.hpp>

namespace orrery {

/// A resource, and a level's section `landform`. The land follows when it or a Pond is changed.
struct Landform {
  static constexpr float most_points = 4e6F;
  [[nodiscard]] Result<> check() const;

  Rect area{{-20, -6}, {20, 6}};  ///< of X and Z. Beyond it, heights are as at its edge
  float step = 0.25F;             ///< metres between the points whose heights are kept
  std::vector<Vec2> profile;      ///< X and height, from left to right, with straight lines between
  float hills = 0;                ///< metres by which it rises and falls about that
  float hill_size = 6;
  std::uint64_t seed = 0;
  float seepage = 0.003F;  ///< metres of water that it drinks in a second
};

/// A resource that the Land keeps. A game may dig in it, until the Landform or a Pond changes.
struct LandHeights {
  Int2 first;  ///< in steps
  Int2 size;
  float step = 0;
  float seepage = 0;
  std::vector<float> heights;       ///< along X, and then Z
  std::vector<std::uint8_t> lined;  ///< 1 where it drinks nothing
  std::uint64_t key = 0;            ///< of what it was made from
};

/// The Land's Ground. Systems get it as `Provided<Ground>`, and painters make one from the World.
class LandGround final : public Ground {
 public:
  /// With no Land it is level.
  explicit LandGround(const World& world) : LandGround(world.resource<LandHeights>()) {}

  [[nodiscard]] bool is_bare() const override { return land_ == nullptr; }
  [[nodiscard]] float side_height(Vec2 point) const override;
  [[nodiscard]] float side_step() const override { return land_ != nullptr ? land_->step : 1; }
  [[nodiscard]] Vec2 depths() const override;
  /// Water runs off its edges.
  [[nodiscard]] float seepage(Vec2 point) const override;
  [[nodiscard]] std::optional<GroundHit> ray(Vec3 from, Vec3 to, Overlooked things) const override;
  [[nodiscard]] Vec3 normal(Vec2 point) const;

  struct Source {
    explicit Source(Access& access) : heights(access) {}
    [[nodiscard]] LandGround make(const SystemRun& run) const {
      return LandGround(&*heights.make(run));
    }

    Resource<const LandHeights>::Source heights;
  };

 private:
  explicit LandGround(const LandHeights* land);
  /// In steps from the first point, and short of the last.
  [[nodiscard]] Vec2 place_of(Vec2 point) const;

  const LandHeights* land_;
};

class Land : public Plugin {
 public:
  explicit Land(Landform form = {}) : form_(std::move(form)) {}
  void install(Setup& setup) override;

 private:
  Landform form_;
};

extern template const Type& type_of<LandHeights>();

}  // namespace orrery
