// What a Blow does to a model.
#pragma once

#include <orrery/contracts/blow.hpp>
#include <orrery/core/random.hpp>
#include <orrery/plugins/voxels/model.hpp>

namespace orrery::detail {

struct VoxelDamage {
  struct Lost {
    Vec3 at;
    std::uint8_t paint = 0;
  };

  std::vector<Lost> lost;
  std::vector<std::uint8_t> fragments;  ///< see `parts_of`
  bool changed = false;
};

/// The Blow is in the model's own axes. It adds to `strain` and to `damage`.
void take_blow(VoxelModel& model, const Blow& blow, float& strain, Random random,
               VoxelDamage& damage);

}  // namespace orrery::detail
