#include "demo.hpp"

namespace orrery::testing {

TEST(BulletsExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("bullets", 214), "bullets");
}

TEST(BulletsExample, passes_the_checks) { expect_to_pass_the_checks("bullets", 260); }

}  // namespace orrery::testing
