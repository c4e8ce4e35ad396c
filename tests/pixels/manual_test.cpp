// The C++ of the manual's pages, as the build joins it.
#include "actor.snippets.hpp"
#include "decals.snippets.hpp"
#include "pixels.hpp"
#include "pixels.snippets.hpp"
#include "plants.snippets.hpp"

namespace orrery::pixels_test {

TEST(PixelsManual, each_stage_draws_its_layer) {
  for (const Stage& stage : {manual::pixels::yard(), manual::plants::wood(), manual::decals::shop(),
                             manual::actor::hill()}) {
    RunningGame game = start(stage);
    Play play(game, {});
    for (int tick = 0; tick < 60; ++tick) play.step().value();
    const Image picture = CpuRenderer().render(*play.paint({320, 180}).value()).value();
    std::set<int> reds;
    for (const Color pixel : picture.pixels()) reds.insert(pixel.r);
    EXPECT_GT(reds.size(), 10U);
  }
}

TEST(PixelsManual, the_mill_turns) {
  Scenery scene;
  PixelLayer& layer = scene.layer();
  manual::pixels::turn(layer, manual::pixels::windmill(layer.projection()), pi / 2);
  EXPECT_EQ(scene.at({4, 3, -1}), rgb(0xf0e0c0));
}

}  // namespace orrery::pixels_test
