#include "demo.hpp"

namespace orrery::testing {

TEST(ExpanseExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("expanse", 200), "expanse");
}

TEST(ExpanseExample, passes_the_checks) { expect_to_pass_the_checks("expanse", 20); }

}  // namespace orrery::testing
