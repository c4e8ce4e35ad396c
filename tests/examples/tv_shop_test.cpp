#include "demo.hpp"

namespace orrery::testing {

TEST(TvShopExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("tv_shop", 139, {"--set", "bare=true"}), "tv_shop");
}

TEST(TvShopExample, the_demo_cracks_the_window_and_then_bursts_it_and_passes_the_checks) {
  EXPECT_EQ(mentions("tv_shop", 100, "\"burst\": true"), 0);
  EXPECT_EQ(mentions("tv_shop", 320, "\"burst\": true"), 2);
  expect_to_pass_the_checks("tv_shop", 320);
}

}  // namespace orrery::testing
