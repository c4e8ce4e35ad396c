// Draws voxel models in the pixel layer at any rotation, with their wear, char and decals.
#pragma once

#include <orrery/contracts/fuel.hpp>
#include <orrery/frame/pixels/pen.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/plugins/voxels/model.hpp>

namespace orrery {

/// The colour of a glowing voxel, given its own: for screens and dials.
using VoxelGlow = std::function<Color(const Painting&, Entity, VoxelPlace, Color)>;

/// A ray for each pixel, so it has no holes. The model must pass its check. `fuel` shows what has
/// charred, and `glow` gives the colours of what glows.
void paint_voxels(const Pen& pen, const VoxelModel& model, const Axes& axes,
                  const Fuel* fuel = nullptr,
                  const std::function<Color(VoxelPlace, Color)>& glow = {});

/// For all of a stage's models and crumbs, after `pixel_layer_painter`.
Painter voxel_painter(VoxelGlow glow = {});

}  // namespace orrery
