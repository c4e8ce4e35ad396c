#include "demo.hpp"

namespace orrery::testing {
namespace {

std::vector<std::string> with_options(std::initializer_list<const char*> options) {
  std::vector<std::string> flags{"--size", "800x450", "--set", "bare=true"};
  for (const char* option : options) flags.insert(flags.end(), {"--set", option});
  return flags;
}

}  // namespace

TEST(TopographyExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("topography", 200), "topography");
}

TEST(TopographyExample, shows_the_readmes_pictures) {
  const auto expect = [](const char* name, std::initializer_list<const char*> options) {
    expect_picture(picture_of_demo("topography", 3, with_options(options)), name);
  };
  expect("dawn", {"month=10", "hour=6.85", "weather=fair", "bearing=122", "pitch=11",
                  "look=[0.675,0.405]", "cells=14", "lift=2.2"});
  expect("noon", {"hour=12", "weather=fair", "bearing=320", "pitch=16", "look=[0.665,0.41]",
                  "cells=15", "lift=2"});
  expect("night", {"day=29", "hour=20.9", "weather=clear", "bearing=135", "pitch=9",
                   "look=[0.675,0.41]", "cells=12", "lift=3"});
  expect("snow", {"month=1", "hour=15.3", "weather=snow", "bearing=320", "pitch=16",
                  "look=[0.665,0.41]", "cells=15", "lift=2"});
}

TEST(TopographyExample, the_walkers_arrive_with_the_relief_and_without) {
  for (const char* flat : {"flat=false", "flat=true"})
    EXPECT_GE(mentions("topography", 2600, "orrery.Arrived", {"--set", flat}), 4) << flat;
}

TEST(TopographyExample, an_unknown_weather_is_refused) {
  const Outcome outcome = play_demo("topography", 1, {"--set", "weather=Rain"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.error, "Did you mean \"rain\"?"));
}

TEST(TopographyExample, its_own_level_passes_the_checks) {
  expect_to_pass_the_checks("topography", 8);
}

}  // namespace orrery::testing
