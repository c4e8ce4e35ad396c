// Draws all of matter.
#pragma once

#include <orrery/plugins/fire/paint.hpp>
#include <orrery/plugins/voxels/paint.hpp>
#include <orrery/plugins/water/paint.hpp>

namespace orrery {

struct MatterStyle {
  WaterStyle water;
  FireStyle fire;
  VoxelGlow glow;
};

/// After `pixel_layer_painter`, the sky and the ground.
Painter matter_painter(const MatterStyle& look = {});

}  // namespace orrery
