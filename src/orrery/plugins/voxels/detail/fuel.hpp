// A model as Fuel: a patch for each substance that burns in each block of 4 by 4 by 4.
#pragma once

#include <orrery/contracts/fuel.hpp>
#include <orrery/plugins/voxels/model.hpp>

namespace orrery::detail {

inline constexpr int fuel_block = 4;

constexpr std::uint32_t block_tag(VoxelPlace place) {
  return static_cast<std::uint32_t>(place[2] / fuel_block << 16 | place[1] / fuel_block << 8 |
                                    place[0] / fuel_block);
}

/// Which patch each voxel is in.
class PatchMap {
 public:
  static constexpr int none = -1;

  PatchMap(const VoxelModel& model, const Fuel& fuel);

  std::vector<int> patches;  ///< by cell
  std::vector<int> counts;   ///< by patch
};

/// `earlier` gives the patch that a cell's voxel was in, or null, and the voxels that it had then.
using EarlierPatch = FunctionRef<std::pair<const FuelPatch*, int>(std::size_t cell)>;
Fuel fuel_of(const VoxelModel& model, EarlierPatch earlier);

/// Takes out those that have burnt away, and gives how many.
std::size_t eat_voxels(VoxelModel& model, const Fuel& fuel);

}  // namespace orrery::detail
