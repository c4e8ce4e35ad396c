#include "support/pictures.hpp"

namespace orrery::testing::dialog_example {

Outcome play_demo(int ticks, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {program("dialog"), "--headless", "--ticks", std::to_string(ticks),
                               "--input", source_path("examples/dialog/assets/demo.yaml")});
  return run(flags);
}

TEST(DialogExample, shows_the_manuals_picture_and_other_words_in_german) {
  const Scratch scratch;
  const auto picture = [&](const std::string& language) {
    const Outcome outcome = play_demo(500, {"--renderer", "cpu", "--set", "language=" + language,
                                            "--screenshot", scratch / "inn.png"});
    EXPECT_EQ(outcome.error, "");
    return load_image(scratch / "inn.png").value();
  };
  const Image english = picture("en");
  expect_picture(english, "dialog");
  const Image german = picture("de");
  const PixelRect hearth{{300, 200}, {260, 200}};
  const PixelRect answers{{400, 520}, {600, 160}};
  EXPECT_TRUE(german.cropped(hearth) == english.cropped(hearth));
  EXPECT_FALSE(german.cropped(answers) == english.cropped(answers));
}

TEST(DialogExample, an_insult_makes_an_enemy_and_an_apology_a_round_and_praise_a_friend) {
  const auto world_at = [](int tick) { return play_demo(tick, {"--dump", "-"}).out; };
  EXPECT_TRUE(contains(world_at(500), R"("Regard": {"points": 0})"));
  const std::string hostile = world_at(625);
  EXPECT_TRUE(contains(hostile, R"("side": "enemies")"));
  EXPECT_TRUE(contains(hostile, R"("Mug")"));
  const std::string friendly = world_at(1010);
  EXPECT_TRUE(contains(friendly, R"("Odile"}, "orrery.OnSide": {"side": "travellers"})"));
  EXPECT_TRUE(contains(friendly, R"("Purse": {"coins": 2})"));
}

TEST(DialogExample, passes_the_checks) {
  const Outcome outcome = play_demo(660, {"--check"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error;
}

}  // namespace orrery::testing::dialog_example
