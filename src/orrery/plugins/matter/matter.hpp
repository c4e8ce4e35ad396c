// All of matter at once: bodies, water, drops, fire, smoke, decals, voxels, masonry, windows and
// blows. A game may as well add just those that it needs.
#pragma once

#include <orrery/plugins/blows/blows.hpp>
#include <orrery/plugins/decals/decals.hpp>
#include <orrery/plugins/drops/drops.hpp>
#include <orrery/plugins/fire/fire.hpp>
#include <orrery/plugins/masonry/masonry.hpp>
#include <orrery/plugins/smoke/smoke.hpp>
#include <orrery/plugins/voxels/voxels.hpp>
#include <orrery/plugins/water/water.hpp>
#include <orrery/plugins/windows/windows.hpp>

namespace orrery {

struct MatterSettings {
  BodySettings bodies;
  WaterSettings water;
  DropSettings drops;
  FireSettings fire;
};

Bodies& add_matter(Plugins& plugins, Calendar& calendar, const MatterSettings& settings = {});

}  // namespace orrery
