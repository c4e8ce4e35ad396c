// The C++ of the manual's pages, as the build joins it.
#include "bands.snippets.hpp"
#include "board.snippets.hpp"
#include "field.hpp"
#include "navigation.snippets.hpp"
#include "shots.snippets.hpp"
#include "vision.snippets.hpp"

namespace orrery::board_test {

TEST(BoardManual, the_walker_freezes_its_way_over_the_water_and_falls_into_the_pit) {
  RunningGame game = start(manual::board::heath());
  // Seven and a half metres at 5 a second, and an eighth of a second to get going.
  EXPECT_NEAR(run_until(game, 200, [&] { return game.world().query<With<Mobility>>().empty(); }),
              98, 2);
}

TEST(BoardManual, anna_crosses_the_bridge) {
  RunningGame game = start(manual::navigation::vale());
  EXPECT_EQ(std::ranges::max(walk(game, game.world().named("anna"), {7.5F, 0.5F}), {}, &Vec3::z).z,
            1.5F);
}

TEST(BoardManual, the_watch_marks_only_the_thief_before_the_wall) {
  RunningGame game = start(manual::vision::yard());
  game.run(2).value();
  game.world().query<const Position, With<Seeable>>().each([&](Entity one, const Position& at) {
    EXPECT_EQ(bears(game.world(), one, "marked"), at.x == 2.5F);
  });
}

TEST(BoardManual, half_a_seconds_hold_wounds_the_dummy) {
  RunningGame game = start(manual::shots::range());
  game.run(30, {.held = {{"throw"}}}).value();
  game.run(130).value();
  EXPECT_TRUE(bears(game.world(), game.world().named("dummy"), "wound"));
}

TEST(BoardManual, only_the_near_ember_cools) {
  RunningGame game = start(manual::bands::steppe());
  game.run(61).value();
  EXPECT_NEAR(game.world().get<manual::bands::Ember>(game.world().named("near"))->heat,
              100 - 61 / 60.0F, 1e-3F);
  EXPECT_EQ(game.world().get<manual::bands::Ember>(game.world().named("far"))->heat, 100);
}

}  // namespace orrery::board_test
