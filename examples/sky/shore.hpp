#pragma once

#include <orrery/game/scenes.hpp>

namespace shore {
using namespace orrery;

struct Options {
  float hour = 16.4F;
};

Result<> add_picture(Scenes& scenes);

}  // namespace shore
