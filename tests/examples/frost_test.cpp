#include "demo.hpp"

namespace orrery::testing {

TEST(FrostExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("frost", 470), "frost");
}

TEST(FrostExample, passes_the_checks) { expect_to_pass_the_checks("frost", 420); }

}  // namespace orrery::testing
