#include "demo.hpp"

namespace orrery::testing {

TEST(SplitScreenExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("split_screen", 120), "split_screen");
}

}  // namespace orrery::testing
