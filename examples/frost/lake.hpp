// What the lake's simulation and its picture share.
#pragma once

#include <orrery/game/scenes.hpp>

namespace lake {
using namespace orrery;  // NOLINT(google-build-using-namespace)

struct Witch {};
struct Villager {};
struct Boat {};

Result<> add_picture(Scenes& scenes);

}  // namespace lake
