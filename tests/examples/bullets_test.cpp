#include "demo.hpp"

namespace orrery::testing {

TEST(BulletsExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("bullets", 214), "bullets");
}

TEST(BulletsExample, passes_the_checks) { expect_to_pass_the_checks("bullets", 260); }

TEST(BulletsExample, the_first_grenade_fells_two_sentries) {
  EXPECT_EQ(mentions("bullets", 230, "\"effect\": \"down"), 2);
}

}  // namespace orrery::testing
