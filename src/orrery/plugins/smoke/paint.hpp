// Draws a stage's puffs in the pixel layer's translucent layer.
#pragma once

#include <orrery/frame/pixels/layer.hpp>
#include <orrery/game/painting.hpp>

namespace orrery {

/// It keeps only scratch memory.
class SmokePainter {
 public:
  void paint(PixelLayer& layer, const World& world, float fraction = 1);
  void operator()(Painting& painting);

 private:
  /// All the puffs over one pixel.
  struct Cloud {
    Vec4 sum;  ///< of the colours times their thickness, and of the thicknesses
    float depth = 0;
  };
  std::vector<Cloud> clouds_;
  std::vector<Int2> spans_;  ///< in each row, the columns that hold any
};

}  // namespace orrery
