// Decals and neon.
#include <orrery/contracts/blow.hpp>
#include <orrery/plugins/decals/paint.hpp>
#include <orrery/plugins/neon/paint.hpp>

#include "pixels.hpp"

namespace orrery::pixels_test {

RunningGame range() {
  return start(stage("range").plugins([](Plugins& plugins) {
    plugins.add<Decals>();
    plugins.add<NeonSigns>();
  }));
}

void deal(RunningGame& game, const Blow& blow) {
  game.world().emit(blow);
  game.step({}).value();
}

TEST(Decals, a_blow_marks_its_target_in_that_ones_own_axes_and_a_blast_all_that_it_reaches) {
  RunningGame game = range();
  World& world = game.world();
  const Entity crate = world.spawn(Position{10, 0}, Rotation::from_angle(pi / 2), Scars{.most = 3});
  const Entity far = world.spawn(Position{14, 0}, Scars{});
  deal(game, {Blow::Kind::cut, {10, 1, 0.5F}, {0, 1, 0}, 100, 0, {}, crate});
  const Decal cut = world.get<Scars>(crate)->decals.at(0);
  EXPECT_EQ(cut.kind, Decal::Kind::cut);
  EXPECT_TRUE(is_near(cut.at, {1, 0, 0.5F}));
  EXPECT_NEAR(cut.angle, 0, 1e-5F);
  deal(game, {Blow::Kind::blast, {11, 0, 0}, {}, 100, 1.5F});
  for (int shot = 0; shot < 2; ++shot)
    deal(game, {Blow::Kind::shot, {10, 0, 0}, {}, 100, 0, {}, crate});
  EXPECT_EQ(world.get<Scars>(crate)->decals.size(), 3U);
  EXPECT_EQ(world.get<Scars>(crate)->decals[0].kind, Decal::Kind::burn);
  EXPECT_TRUE(world.get<Scars>(far)->decals.empty());
}

TEST(Decals, one_that_does_not_last_fades_and_goes) {
  RunningGame game = range();
  const Entity wall = game.world().spawn(Position{}, Scars{.lasts = 3});
  deal(game, {.kind = Blow::Kind::shot, .target = wall});
  game.run(149).value();
  EXPECT_NEAR(game.world().get<Scars>(wall)->decals.at(0).opacity(*game.world().resource<Time>()),
              0.5F, 1e-3F);
  game.run(32).value();
  EXPECT_TRUE(game.world().get<Scars>(wall)->decals.empty());
}

TEST(Decals, are_cut_to_their_body_turn_with_it_and_are_baked_unless_they_fade) {
  const Projection projection = Projection::oblique(10, {0, 0.5F});
  const PosedPainting plank(projection, {{0, -1, 0}, {4, 1, 0}}, [](Easel& easel) {
    easel.part().rectangle({{0, -5}, {40, 10}}, 0, grey);
  });
  const Scars scars{.decals = {{Decal::Kind::burn, {3.5F, 0, 0}, 1.2F},
                               {.at = {1, 0, 0}, .size = 0.3F, .lasts = 9}}};
  ScarredPainting scarred;
  const auto shown = [&](Tick tick) {
    auto scene = std::make_unique<Scenery>();
    PixelLayer& layer = scene->layer();
    layer.pen().rectangle({{-80, -60}, {160, 120}}, 0.1F, blue);
    layer.draw(scarred.of(plank, projection, scars, {tick}), {},
               std::array{PartPose{.angle = pi / 2}});
    scene->at({});
    EXPECT_EQ(count_of(scene->shown, blue), 160 * 120 - 400);
    return scene;
  };
  const auto fresh = shown(0);
  EXPECT_LT(fresh->at({0.05F, 3.5F, 0}).r, 50);
  EXPECT_LT(fresh->at({0.05F, 0.95F, 0}).r, 30);
  EXPECT_EQ(fresh->at({0.05F, 1.7F, 0}), grey);
  EXPECT_NEAR(shown(450)->at({0.05F, 0.95F, 0}).r, 110, 16);
  EXPECT_EQ(shown(0)->shown, fresh->shown);
  const auto baked = scarred.of(plank, projection, scars, {10}).contents();
  EXPECT_EQ(scarred.of(plank, projection, scars, {300}).contents(), baked);
}

TEST(Decals, a_blast_scorches_a_wall_as_far_as_it_reaches_and_less_from_afar) {
  const auto scorched = [](float apart) {
    Sheet sheet;
    sheet.pen().rectangle(sheet.raster.area(), 0, grey);
    paint_decal(sheet.pen(), {Decal::Kind::burn, {0, 0, apart}, 0.6F * 20});
    return 80 * 80 - count_of(sheet.raster.picture(), grey);
  };
  EXPECT_GT(scorched(19), 30);
  EXPECT_GT(scorched(5), 2 * scorched(19));
  EXPECT_EQ(scorched(21), 0);
}

/// A letter for each tube: # while it is lit, and . while it is dark.
std::string tubes_of(const RunningGame& game, Entity sign, int count) {
  std::string lights;
  for (int tube = 0; tube < count; ++tube) {
    const float light =
        tube_light(*game.world().get<Neon>(sign), *game.world().get<NeonTubes>(sign), tube,
                   *game.world().resource<Time>());
    lights += light == 1 ? '#' : light == 0 ? '.' : '~';
  }
  return lights;
}

TEST(Neon, tubes_flicker_on_in_turn_and_each_hit_puts_out_the_nearest) {
  RunningGame game = range();
  const Entity sign =
      game.world().spawn(Position{0, 5}, Neon{.text = "BA R", .dot = 0.1F, .pause = 1});
  std::set<std::string> seen;
  for (int tick = 0; tick < 160; ++tick) {
    game.step({}).value();
    seen.insert(tubes_of(game, sign, 3));
  }
  EXPECT_EQ(seen, (std::set<std::string>{"~..", "#..", "#~.", "##.", "##~", "###"}));
  const auto after = [&](const Blow& blow) {
    deal(game, blow);
    game.run(60).value();
    return tubes_of(game, sign, 3);
  };
  // It is 23 dots wide, so the A runs from -0.55 to -0.05.
  EXPECT_EQ(after({Blow::Kind::shot, {-0.5F, 6, 0}}), "###");
  EXPECT_EQ(after({Blow::Kind::shot, {-0.5F, 5, 0}}), "#.#");
  EXPECT_EQ(after({Blow::Kind::shot, {-0.5F, 5, 0}}), "..#");
  game.world().edit<NeonTubes>(sign, [](NeonTubes& tubes) { tubes.broken.clear(); });
  EXPECT_EQ(after({.kind = Blow::Kind::blast, .point = {2, 5, 0}, .radius = 2.3F}), "#..");
  const std::vector<NeonBreak> broken = game.world().get<NeonTubes>(sign)->broken;
  EXPECT_LT(broken.at(0).at, broken.at(1).at);
  game.world().edit<Neon>(sign, [](Neon& neon) { neon.on = false; });
  EXPECT_EQ(after({}), "...");
}

TEST(Neon, a_reversed_sign_is_the_mirror_image_of_its_text_or_layout) {
  for (Neon sign : {Neon{.text = "FR\nY", .dot = 2},
                    Neon{.layout = {"aab.", "c..b"}, .colors = {red, green}, .dot = 2}}) {
    const auto drawn = [&] {
      Sheet sheet;
      paint_sign(sheet.pen(), {}, sign, {true, 0, {{1, 0}}}, {600});
      EXPECT_EQ(sheet.painted() % 4, 0);
      EXPECT_TRUE(std::ranges::any_of(sheet.raster.texels(), &Texel::emits));
      EXPECT_TRUE(std::ranges::any_of(
          sheet.raster.texels(), [](Texel texel) { return !texel.empty() && !texel.emits(); }));
      return sheet.raster.picture();
    };
    Image front = drawn();
    sign.reversed = true;
    EXPECT_NE(drawn(), front);
    for (int y = 0; y < 80; ++y) std::ranges::reverse(front.pixels().subspan(y * 80, 80));
    EXPECT_EQ(drawn(), front);
  }
}

TEST(Neon, a_shot_at_a_letter_as_it_is_drawn_breaks_that_one_at_any_scale) {
  for (const float pixels_per_metre : {10.0F, 16.0F, 22.0F}) {
    RunningGame game = range();
    const Neon neon{.text = "RESTAURANT",
                    .colors = {red, red, red, red, red, red, red, red, green, red}};
    const Entity sign = game.world().spawn(Position{}, neon);
    game.step({}).value();
    Sheet sheet{Projection::oblique(pixels_per_metre, {})};
    paint_sign(sheet.pen(), {}, neon, {true}, {600});
    const auto found = std::ranges::find_if(sheet.raster.texels(),
                                            [](Texel texel) { return texel.color().g > 200; });
    const auto index = static_cast<int>(found - sheet.raster.texels().begin());
    deal(game, {Blow::Kind::shot,
                sheet.projection.point_at(to_vec2({index % 80 - 39, index / 80 - 39}), 0.2F)});
    EXPECT_EQ(game.world().get<NeonTubes>(sign)->broken.at(0).tube, 8);
  }
}

}  // namespace orrery::pixels_test
