// Poses plants in the wind, and lets their leaves fall.
#pragma once

#include <array>

#include <orrery/contracts/air.hpp>
#include <orrery/frame/pixels/layer.hpp>
#include <orrery/plugins/plants/detail/paint_char.hpp>

namespace orrery::detail {

class PlantSway {
 public:
  /// The layer and the air must last until the last `draw`.
  void begin(PixelLayer& layer, const Air& air, double seconds);
  /// `painting` is the portrait's own, or that with its scars.
  void draw(const Specimen& plant, const Portrait& portrait, const PosedPainting& painting,
            const PlantChar* burnt);

 private:
  /// From -1 to 1.
  [[nodiscard]] float wave(float frequency, float phase) const;
  /// Along X, near the ground. Small plants are too many for each to ask the Air.
  float breeze_at(float x);
  void shed_leaves(const Specimen& plant, const Portrait& portrait, float wind) const;

  struct Breeze {
    int place = 0;
    float wind = 0;
    bool known = false;
  };

  PixelLayer* layer_ = nullptr;
  const Air* air_ = nullptr;
  double seconds_ = 0;
  std::array<Breeze, 128> breezes_;
  std::vector<PartPose> poses_;
};

}  // namespace orrery::detail
