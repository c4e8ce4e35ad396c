#include "demo.hpp"

namespace orrery::testing {

TEST(NavigationExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("navigation", 330), "navigation");
}

TEST(NavigationExample, passes_the_checks) { expect_to_pass_the_checks("navigation", 200); }

TEST(NavigationExample, the_five_walkers_take_the_bridge_and_all_seven_arrive_on_either_grid) {
  for (const char* grid : {"grid=square", "grid=hex"}) {
    EXPECT_GE(mentions("navigation", 320, "orrery.OnBridge", {"--set", grid}), 3) << grid;
    EXPECT_EQ(mentions("navigation", 1600, "orrery.Arrived", {"--set", grid}), 7) << grid;
  }
}

}  // namespace orrery::testing
