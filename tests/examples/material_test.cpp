#include "demo.hpp"

namespace orrery::testing {

TEST(MaterialExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("material", 440), "material");
}

TEST(MaterialExample, passes_the_checks) { expect_to_pass_the_checks("material", 440); }

}  // namespace orrery::testing
