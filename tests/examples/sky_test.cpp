#include "demo.hpp"

namespace orrery::testing {

TEST(SkyExample, shows_the_manuals_picture) {
  const Scratch scratch;
  EXPECT_EQ(run({program("sky"), "--headless", "--ticks", "3", "--size", "960x540", "--renderer",
                 "cpu", "--screenshot", scratch / "sky.png"})
                .error,
            "");
  expect_picture(load_image(scratch / "sky.png").value(), "sky");
}

}  // namespace orrery::testing
