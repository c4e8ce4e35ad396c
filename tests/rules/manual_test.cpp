// The C++ of the manual's pages, as the build joins it.
#include <orrery/check/gtest.hpp>

#include "kinds.snippets.hpp"
#include "plans.snippets.hpp"
#include "rules.snippets.hpp"
#include "support/files.hpp"
#include "travel.snippets.hpp"
#include "tutorial-entities.snippets.hpp"

namespace orrery::testing {
namespace {

TEST(Manual, the_wolf_of_the_rules_page_eats_hurries_through_the_gate_and_strikes_the_knight) {
  const Game definition{{}, manual::rules::meadow()};
  RunningGame game = RunningGame::start(definition).value();
  const World& world = game.world();
  game.run(45).value();
  EXPECT_FALSE(world.named("hare"));
  EXPECT_EQ(world.get<Steering>(world.named("wolf"))->max_speed, 10);
  game.run(135).value();
  EXPECT_GT(world.get<Position>(world.named("wolf"))->x, 14);
  EXPECT_EQ(world.get<manual::rules::Health>(world.named("knight"))->points, 2);
  EXPECT_TRUE(passes_checks(definition, {.ticks = 200, .wait_for_clock = false}));
}

TEST(Manual, the_ewe_of_the_plans_page_runs_for_two_seconds_at_each_bark) {
  const Game definition{{}, manual::plans::pasture()};
  RunningGame game = RunningGame::start(definition).value();
  const World& world = game.world();
  const auto doing = [&] { return world.get<PlanState>(world.named("ewe"))->doing.text(); };
  game.run(301).value();
  EXPECT_NE(doing(), "flee");
  game.run(120).value();
  EXPECT_EQ(doing(), "flee");
  EXPECT_TRUE(bears(world, world.named("dog"), "heard"));
  game.step().value();
  EXPECT_NE(doing(), "flee");
  EXPECT_TRUE(passes_checks(definition, {.ticks = 450, .wait_for_clock = false}));
}

TEST(Manual, the_tutorials_maze_is_won_by_walking_right_and_lost_by_standing_still) {
  const std::string page = read_file(source_path("docs/tutorial-entities.md")).value();
  const std::size_t level = page.find("```yaml\n") + 8;
  const Scratch assets;
  assets.write("maze.yaml", page.substr(level, page.find("```", level) - level));
  const Game definition{{}, manual::tutorial_entities::maze::the_maze()};
  const auto shows = [&](std::string_view label, Tick ticks, const Input& input) {
    RunningGame game = RunningGame::start(definition, {.asset_folder = assets / ""}).value();
    game.run(ticks, input).value();
    Play screen(game, {});
    screen.paint({640, 360}).value();
    return screen.locate(label).has_value();
  };
  EXPECT_TRUE(shows("Gems: 1   Lives: 3", 60, {.held = {{"right"}}}));
  EXPECT_TRUE(shows("Gems: 0   Lives: 3", 0, {}));
  EXPECT_TRUE(shows("You win", 1800, {.held = {{"right"}}}));
  EXPECT_TRUE(shows("Caught", 1800, {}));
}

}  // namespace
}  // namespace orrery::testing
