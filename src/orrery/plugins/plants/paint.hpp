// Draws a stage's plants in its pixel layer, moving in the wind, with their shade on the ground.
#pragma once

#include <orrery/frame/pixels/layer.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/plugins/plants/plants.hpp>

namespace orrery {

/// One plant with no wind, with its foot at the origin. `share_of_year` is as an Instant gives it.
PosedPainting portrait_of(const Specimen& plant, double year, float share_of_year,
                          const Projection& projection, std::span<const LimbCut> cuts = {});

/// It keeps each plant's painting, and paints it anew 48 times in a year of the calendar, or after
/// a cut. What it keeps never changes a picture. A hit's `mark` is the Specimen's `id`.
class PlantPainter {
 public:
  PlantPainter();
  ~PlantPainter();

  /// Fails for a component that names an unknown species, and then draws nothing.
  Result<> paint(PixelLayer& layer, const World& world, float fraction = 1);

 private:
  class Kept;
  std::unique_ptr<Kept> kept_;
};

/// For the `scenes` section, after `pixel_layer_painter`.
ScenesPart plant_painter();

}  // namespace orrery
