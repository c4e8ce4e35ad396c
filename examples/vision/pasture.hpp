// What the pasture's simulation and its picture share.
#pragma once

#include <orrery/game/scenes.hpp>

namespace pasture {
using namespace orrery;  // NOLINT(google-build-using-namespace)

struct Sheep {};
struct Wolf {};

Result<> add_picture(Scenes& scenes);

}  // namespace pasture
