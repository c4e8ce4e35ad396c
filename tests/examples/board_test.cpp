#include "demo.hpp"

namespace orrery::testing {

TEST(BoardExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("board", 165), "board");
}

TEST(BoardExample, passes_the_checks) { expect_to_pass_the_checks("board", 200); }

}  // namespace orrery::testing
