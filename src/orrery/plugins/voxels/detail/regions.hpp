// Which voxels hang together, and which empty ones the air reaches.
#pragma once

#include <orrery/plugins/voxels/model.hpp>

namespace orrery::detail {

/// For each cell, whether it is empty and joined through sides to the outside, along that many
/// axes.
std::vector<bool> open_air(const VoxelModel& model, int axes);

/// The cells of each part, from the largest. Voxels hold by a side, an edge or a corner, unless
/// their `fragments` differ. That is empty, or a number for each cell.
std::vector<std::vector<std::uint32_t>> parts_of(const VoxelModel& model,
                                                 std::span<const std::uint8_t> fragments);

}  // namespace orrery::detail
