#include "demo.hpp"

namespace orrery::testing {

TEST(BoardExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("board", 165), "board");
}

TEST(BoardExample, the_shepherd_is_in_mid_jump) {
  EXPECT_EQ(mentions("board", 165, "orrery.Airborne"), 1);
}

}  // namespace orrery::testing
