#include "demo.hpp"

namespace orrery::testing {

TEST(LightExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("light", 90, {"--set", "hour=20.2", "--size", "960x540"}),
                 "light");
}

}  // namespace orrery::testing
