// What fire has done to plants, for their painters.
#pragma once

#include <orrery/ecs/world.hpp>
#include <orrery/frame/pixels/layer.hpp>
#include <orrery/plugins/plants/detail/fuel.hpp>
#include <orrery/plugins/plants/detail/paint_portrait.hpp>

namespace orrery::detail {

/// One woody plant's.
class PlantChar {
 public:
  /// So few leaves are left that it should be painted without any.
  static bool is_bare(const Fuel& fuel);

  /// The Fuel must last until the other calls. `key` is the portrait's, and `origin` is where the
  /// Fuel's own lies in it.
  void follow(const Portrait& portrait, std::uint64_t key, const Fuel& fuel, Vec3 origin = {});
  [[nodiscard]] Color tint() const;
  void hide(std::span<PartPose> poses) const;

 private:
  const Fuel* fuel_ = nullptr;
  std::uint64_t key_ = 0;
  std::vector<int> patches_;  ///< by part; -1 for what does not go
};

/// A World's, for one frame.
class PlantFires {
 public:
  void gather(const World& world, double year);
  /// Null if there is none.
  [[nodiscard]] const Fuel* fuel_of(const Specimen& plant) const;
  [[nodiscard]] bool has_eaten(const Specimen& herb) const;
  void paint_scorched_ground(PixelLayer& layer) const;

 private:
  std::vector<std::pair<std::uint64_t, const Fuel*>> woody_;  ///< sorted
  std::vector<std::uint32_t> eaten_;                          ///< sorted
  std::vector<const FuelPatch*> scorched_;
};

}  // namespace orrery::detail
