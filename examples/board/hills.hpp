// What the hills' simulation and their picture share.
#pragma once

#include <orrery/game/scenes.hpp>

namespace hills {
using namespace orrery;  // NOLINT(google-build-using-namespace)

/// The picture that an entity is drawn as.
struct Token {
  Name image;
};

Result<> add_picture(Scenes& scenes);

}  // namespace hills
