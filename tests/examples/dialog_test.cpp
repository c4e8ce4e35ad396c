#include "demo.hpp"

namespace orrery::testing {

TEST(DialogExample, shows_the_manuals_picture_and_other_words_in_german) {
  const Image english = picture_of_demo("dialog", 500);
  expect_picture(english, "dialog");
  const Image german = picture_of_demo("dialog", 500, {"--set", "language=de"});
  const PixelRect hearth{{300, 200}, {260, 200}};
  const PixelRect answers{{400, 520}, {600, 160}};
  EXPECT_TRUE(german.cropped(hearth) == english.cropped(hearth));
  EXPECT_FALSE(german.cropped(answers) == english.cropped(answers));
}

TEST(DialogExample, an_insult_makes_an_enemy_and_an_apology_a_round_and_praise_a_friend) {
  const auto world_at = [](int tick) { return play_demo("dialog", tick, {"--dump", "-"}).out; };
  EXPECT_TRUE(contains(world_at(500), R"("Regard": {"points": 0})"));
  const std::string hostile = world_at(625);
  EXPECT_TRUE(contains(hostile, R"("side": "enemies")"));
  EXPECT_TRUE(contains(hostile, R"("Mug")"));
  const std::string friendly = world_at(1010);
  EXPECT_TRUE(contains(friendly, R"("Odile"}, "orrery.OnSide": {"side": "travellers"})"));
  EXPECT_TRUE(contains(friendly, R"("Purse": {"coins": 2})"));
}

TEST(DialogExample, passes_the_checks) { expect_to_pass_the_checks("dialog", 660); }

}  // namespace orrery::testing
