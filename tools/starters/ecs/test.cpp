// The whole game, with no window and no clock.
#include <cstdio>

#include "game.hpp"

int main() {
  orrery::RunningGame game = orrery::RunningGame::start(orrery::define_game()).value();
  game.run(120, {.held = {{"right"}}}).value();
  const int coins = game.world().resource<Score>()->coins;
  if (coins == 2) return 0;
  std::printf("Two seconds to the right should gather 2 coins, and gathered %d.\n", coins);
  return 1;
}
