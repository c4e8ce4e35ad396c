// The C++ of the manual's pages, as the build joins it.
#include <orrery/check/gtest.hpp>

#include "kinds.snippets.hpp"
#include "plans.snippets.hpp"
#include "rules.snippets.hpp"
#include "travel.snippets.hpp"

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

}  // namespace
}  // namespace orrery::testing
