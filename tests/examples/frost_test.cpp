#include "demo.hpp"

namespace orrery::testing {

TEST(FrostExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("frost", 470), "frost");
}

TEST(FrostExample, the_trail_traps_a_boat_makes_a_walker_slide_and_melts) {
  EXPECT_EQ(mentions("frost", 470, "orrery.Stranded"), 1);
  EXPECT_GT(mentions("frost", 200, "\"effect\": \"sliding"), 0);
  for (const char* effect : {"frozen", "slush"})
    EXPECT_GT(mentions("frost", 470, "\"effect\": \"" + std::string(effect)), 0) << effect;
}

}  // namespace orrery::testing
