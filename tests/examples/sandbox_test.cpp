#include "demo.hpp"

namespace orrery::testing {

TEST(SandboxExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("sandbox", 283, {"--set", "bare=true"}), "sandbox");
}

TEST(SandboxExample, the_demo_burns_pours_and_blasts_and_passes_the_checks) {
  EXPECT_GT(mentions("sandbox", 280, "\"alight\": true"), 10);
  EXPECT_GT(mentions("sandbox", 280, "orrery.WaterDrop\""), 0);
  EXPECT_GT(mentions("sandbox", 320, "\"stone\": "), 40);
  expect_to_pass_the_checks("sandbox", 320);
}

}  // namespace orrery::testing
