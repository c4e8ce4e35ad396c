#include "demo.hpp"

namespace orrery::testing {

TEST(ForestExample, shows_the_manuals_picture) {
  expect_picture(
      picture_of_demo("forest", 150, {"--set", "bare=true", "--set", "time=2026-10-06 16:00"}),
      "forest");
}

TEST(ForestExample, the_demo_prunes_and_glides_and_passes_the_checks) {
  EXPECT_EQ(mentions("forest", 150, "\"limb\""), 1);
  EXPECT_EQ(mentions("forest", 150, "\"sail\": 1"), 1);
  expect_to_pass_the_checks("forest", 150);
}

TEST(ForestExample, burns_and_is_felled_and_passes_the_checks) {
  const Scratch scratch;
  const auto play = [](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {program("forest"), "--headless", "--ticks", "450", "--input",
                                 source_path("examples/forest/assets/fire.yaml")});
    return run(flags);
  };
  EXPECT_EQ(play({"--renderer", "cpu", "--screenshot", scratch / "fire.png", "--set", "bare=true",
                  "--set", "time=20:40"})
                .error,
            "");
  expect_picture(load_image(scratch / "fire.png").value(), "forest_fire");
  const Outcome checked = play({"--check"});
  EXPECT_EQ(checked.status, 0) << checked.out << checked.error;
}

TEST(ForestExample, a_wrong_time_season_or_weather_is_bad_input) {
  for (const char* wrong : {"time=teatime", "season=fall", "weather=hail"}) {
    const Outcome outcome = play_demo("forest", 1, {"--set", wrong});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.error,
                         std::string_view(wrong).substr(std::string_view(wrong).find('=') + 1)));
  }
}

}  // namespace orrery::testing
