// Gravity's systems, for gravity.cpp to install.
#pragma once

#include <orrery/game/plugin.hpp>

namespace orrery::detail::gravity {

void install_floors(Setup& setup);
void install_weights(Setup& setup);
void install_walkers(Setup& setup);

}  // namespace orrery::detail::gravity
