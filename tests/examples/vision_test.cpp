#include "demo.hpp"

namespace orrery::testing {

TEST(VisionExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("vision", 150), "vision");
}

TEST(VisionExample, passes_the_checks) { expect_to_pass_the_checks("vision", 120); }

}  // namespace orrery::testing
