#include "demo.hpp"

namespace orrery::testing {

TEST(VisionExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("vision", 150), "vision");
}

TEST(VisionExample, the_wolf_catches_a_sheep) {
  EXPECT_GT(mentions("vision", 400, "\"effect\": \"caught"), 0);
}

}  // namespace orrery::testing
