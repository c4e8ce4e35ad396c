// What the expanse's simulation and its picture share.
#pragma once

#include <orrery/game/scenes.hpp>

namespace expanse {
using namespace orrery;  // NOLINT(google-build-using-namespace)

inline constexpr float side = 4096;  ///< metres
inline constexpr Vec2 middle{side / 2, side / 2};

void add_picture(Scenes& scenes);

}  // namespace expanse
