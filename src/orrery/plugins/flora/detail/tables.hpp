// The parts of the northern wood.
#pragma once

#include <orrery/plugins/flora/flora.hpp>

namespace orrery::detail {

void add_northern_trees(Herbarium& herbarium);

}  // namespace orrery::detail
