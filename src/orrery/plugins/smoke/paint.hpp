// Draws a stage's puffs in the pixel layer's translucent layer.
#pragma once

#include <orrery/frame/pixels/layer.hpp>
#include <orrery/game/painting.hpp>

namespace orrery {

struct Puff;

/// It keeps only scratch memory.
class SmokePainter {
 public:
  void paint(PixelLayer& layer, const World& world, float fraction = 1);

 private:
  /// All the puffs over a cell of two pixels by two.
  struct Cloud {
    Vec4 sum;  ///< of the colours times their thickness, and of the thicknesses
    float depth = 0;
  };
  /// In cells.
  void add(const Puff& puff, Vec3 at, float radius);
  void lay_row(const Pen& pen, Int2 corner, int y);

  Int2 size_;
  std::array<std::vector<Color>, 2> colors_;
  std::vector<float> depths_;
  std::vector<Cloud> clouds_;
  std::vector<Int2> spans_;  ///< in each row, the columns that hold any
};

/// After `pixel_layer_painter` and all that is opaque.
Painter smoke_painter();

}  // namespace orrery
