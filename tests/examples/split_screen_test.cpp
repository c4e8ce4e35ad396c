#include "demo.hpp"

namespace orrery::testing {

TEST(SplitScreenExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("split_screen", 120), "split_screen");
}

TEST(SplitScreenExample, passes_the_checks) { expect_to_pass_the_checks("split_screen", 240); }

}  // namespace orrery::testing
