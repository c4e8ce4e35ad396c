// Components and resources are plain structs. Add, remove or reorder fields while the game runs.
#pragma once

#include <orrery/orrery.hpp>

struct Hero {};
struct Coin {};

struct Score {
  int coins = 0;
};
