#pragma once

#include <orrery/game/scenes.hpp>

namespace yard {
using namespace orrery;

struct Options {
  float hour = 16.6F;
};

struct Hero {};
struct Lantern {};

Result<> add_picture(Scenes& scenes);

}  // namespace yard
