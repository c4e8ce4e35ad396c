#include "demo.hpp"

namespace orrery::testing {

TEST(LampsExample, shows_the_manuals_picture_and_passes_the_checks) {
  expect_picture(picture_of_demo("lamps", 60, {"--set", "bare=true"}), "lamps");
  expect_to_pass_the_checks("lamps", 60);
}

}  // namespace orrery::testing
