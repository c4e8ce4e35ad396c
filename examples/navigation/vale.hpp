// What the vale's simulation and its picture share.
#pragma once

#include <orrery/game/scenes.hpp>

namespace vale {
using namespace orrery;  // NOLINT(google-build-using-namespace)

struct Rambler {};
struct Wagon {};
struct Hawk {};
struct Tent {};

Result<> add_picture(Scenes& scenes);

}  // namespace vale
