// The C++ of the manual's pages, as the build joins it.
#include "calendar.snippets.hpp"
#include "light.snippets.hpp"
#include "outdoors.hpp"
#include "relief.snippets.hpp"
#include "sky.snippets.hpp"
#include "weather.snippets.hpp"

namespace orrery::outdoors_test {

TEST(OutdoorsManual, the_owl_wakes_at_sunset) {
  RunningGame game = start(manual::calendar::wood());
  const auto is_awake = [&] { return bears(game.world(), game.world().named("owl"), "awake"); };
  EXPECT_GT(board_test::run_until(game, 9000, is_awake), 0);
  EXPECT_NEAR(altitude_of(toward_sun(instant_in(game))), degrees(-0.83F), degrees(0.1F));
}

TEST(OutdoorsManual, the_mill_turns_in_the_wind) {
  RunningGame game = start(manual::weather::moor());
  game.run(60).value();
  EXPECT_GT(game.world().get<manual::weather::Mill>(game.world().named("mill"))->turns, 0);
}

TEST(OutdoorsManual, each_pictured_stage_draws_its_relief) {
  for (const Stage& stage : {manual::relief::vale(), manual::light::yard(), manual::sky::shore()}) {
    RunningGame game = start(stage);
    Play play(game, {});
    play.step().value();
    const Image picture = CpuRenderer().render(*play.paint({96, 54}).value()).value();
    std::set<int> greens;
    for (const Color pixel : picture.pixels()) greens.insert(pixel.g);
    EXPECT_GT(greens.size(), 20U);
    EXPECT_TRUE(play.shared<ShownRelief>().relief.lock());
  }
}

}  // namespace orrery::outdoors_test
