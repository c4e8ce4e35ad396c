// Draws a stage's blazes in the pixel layer, with their sparks, their light and their haze.
#pragma once

#include <orrery/frame/pixels/layer.hpp>
#include <orrery/game/painting.hpp>

namespace orrery {

struct FireStyle {
  int lamps = 4;  ///< blazes near each other share one
  float light = 1;
};

struct Blaze;

/// After the sky, since it gives light only as that darkens. It keeps the flames that it has
/// painted.
class FirePainter {
 public:
  explicit FirePainter(FireStyle look = {}) : look_(look) {}
  void paint(PixelLayer& layer, const Interpolation& moment);

 private:
  const PosedPainting& flame_of(const Projection& projection, const Blaze& blaze, double seconds);

  FireStyle look_;
  std::optional<Projection> projection_;
  std::vector<PosedPainting> flames_;
};

Painter fire_painter(FireStyle look = {});

}  // namespace orrery
