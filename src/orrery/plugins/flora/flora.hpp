// Flora: species that are ready to plant. It is content alone, and nothing in the engine needs it.
#pragma once

#include <orrery/plugins/plants/species.hpp>

namespace orrery {

/// | form | species |
/// | --- | --- |
/// | tree | apple, birch, oak, pine, rowan, spruce |
/// | shrub | dog rose, hazel, juniper |
/// | vine | honeysuckle, hop, ivy |
/// | flower | bluebell, buttercup, daisy, fireweed, foxglove, poppy, wood anemone |
/// | grass | fern, meadow grass, sedge, timothy |
/// | moss | cushion moss, haircap, reindeer lichen |
Herbarium northern_wood();

}  // namespace orrery
