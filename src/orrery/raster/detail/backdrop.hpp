// Fills in the relief and the sky behind some rows of a frame's meshes.
#pragma once

#include <orrery/raster/detail/mesh_layer.hpp>
#include <orrery/raster/detail/mesh_shading.hpp>

namespace orrery::detail {

/// `colors` are the means of the samples, from the row `top` on.
void fill_in_backdrop(std::span<const MeshRasterizer::Samples> samples, std::span<Color> colors,
                      int top, bool smooth_edges, shading::Outside& outside);

}  // namespace orrery::detail
