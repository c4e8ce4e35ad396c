// Components and resources are plain structs. Add, remove or reorder fields while the game runs.
#pragma once

#include <orrery/orrery.hpp>

// In here, the game's names win over the engine's.
namespace game {
using namespace orrery;

struct Hero {};
struct Coin {};

struct Score {
  int coins = 0;
};

}  // namespace game
