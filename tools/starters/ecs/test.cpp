// The whole game, with no window and no clock.
#include <cstdio>

#include "game.hpp"

int main() {
  using namespace game;
  RunningGame running = RunningGame::start(define_game(), {.asset_folder = ORRERY_ASSETS}).value();
  running.run(120, {.held = {{"right"}}}).value();
  const int coins = running.world().resource<Score>()->coins;
  if (coins == 2) return 0;
  std::printf("Two seconds to the right should gather 2 coins, and gathered %d.\n", coins);
  return 1;
}
