#include "demo.hpp"

namespace orrery::testing {

TEST(AnimationExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("animation", 780), "animation");
}

TEST(AnimationExample, the_cat_grows_bored_sleeps_and_starts_up_when_it_is_called) {
  for (const auto& [tick, clip] :
       {std::pair{200, "bored"}, {380, "yawn"}, {700, "sleep"}, {850, "start"}}) {
    const std::string world = play_demo("animation", tick, {"--dump", "-"}).out;
    EXPECT_TRUE(contains(world, fmt::format(R"("clip": "{}")", clip))) << tick;
  }
}

TEST(AnimationExample, passes_the_checks) { expect_to_pass_the_checks("animation", 920); }

}  // namespace orrery::testing
