#include "demo.hpp"

namespace orrery::testing {

TEST(VisionExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("vision", 150), "vision");
}

TEST(VisionExample, the_wolf_catches_a_sheep) {
  // It does so within 400 ticks in about two hunts of three.
  int caught = 0;
  for (int seed = 0; seed < 6 && caught == 0; ++seed)
    caught = mentions("vision", 400, R"("effect": "caught)", {"--seed", std::to_string(seed)});
  EXPECT_GT(caught, 0);
}

}  // namespace orrery::testing
