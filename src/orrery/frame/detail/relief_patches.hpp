// Levels of detail: which patches of a relief a camera needs.
#pragma once

#include <orrery/frame/detail/environment.hpp>

namespace orrery::detail {

/// From the nearest. Neighbours differ by one level at most.
void choose_patches(const Relief& relief, const Camera& camera, const MeshView& view,
                    const shading::Outdoors& outdoors, float coarseness,
                    std::vector<ReliefPatch>& patches);

}  // namespace orrery::detail
