#include "demo.hpp"

namespace orrery::testing {

TEST(SkylineExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("skyline", 200, {"--set", "bare=true"}), "skyline");
}

TEST(SkylineExample, the_blast_burns_a_wall_and_breaks_tubes_and_passes_the_checks) {
  EXPECT_GT(mentions("skyline", 120, "\"burn\""), 0);
  EXPECT_GT(mentions("skyline", 120, "\"tube\""), 1);
  expect_to_pass_the_checks("skyline", 120);
}

}  // namespace orrery::testing
