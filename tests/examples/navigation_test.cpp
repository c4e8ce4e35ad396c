#include "demo.hpp"

namespace orrery::testing {

TEST(NavigationExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("navigation", 330), "navigation");
}

TEST(NavigationExample, passes_the_checks) { expect_to_pass_the_checks("navigation", 400); }

}  // namespace orrery::testing
