// A model needs no engine to be stepped.
#include <cstdio>

#include "game.hpp"

int main() {
  game::Model model = game::init({});
  const auto right = orrery::pure::Input().holding("right");
  for (int tick = 0; tick < 120; ++tick) model = game::step(std::move(model), right, 1 / 60.0F);
  if (model.score == 2) return 0;
  std::printf("Two seconds to the right should gather 2 coins, and gathered %d.\n", model.score);
  return 1;
}
