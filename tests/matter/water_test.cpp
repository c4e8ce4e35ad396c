// Water, drops and floating, against hydrostatics and a count of every litre.
#include "yard.hpp"

namespace orrery::matter_test {
namespace {

double litres_in_tubs(Yard& yard) {
  double sum = 0;
  yard.world().query<const TubWater>().each([&](const TubWater& tub) { sum += tub.litres(); });
  return sum;
}

float level_at(Yard& yard, Vec3 point) {
  return WaterLiquid(yard.world()).at(point).value_or(LiquidColumn{-99}).level;
}

}  // namespace

TEST(Floating, a_box_and_a_disc_have_the_draught_of_archimedes) {
  for (const float density : {60.0F, 300.0F, 800.0F}) {
    Yard yard({.land = Landform{.area = {{-12, -6}, {12, 6}}}});
    yard.spawn({}, Pond{{14, 8}, 2.5F});
    const Entity raft = yard.spawn({-1.5F, 0.2F}, box({2, 0.5F}, density));
    RigidBody round = ball(0.4F);
    round.density = density;
    const Entity disc = yard.spawn({1.5F, 0.2F}, round);
    EXPECT_EQ(yard.events_in<BodySlept>(25).size(), 0U);
    const auto level_by = [&](Entity thing) {
      return level_at(yard, yard.get<Position>(thing).xyz());
    };
    EXPECT_NEAR(level_by(raft) - yard.at(raft).y + 0.25F, density / 2000, 0.02F * density / 2000);
    EXPECT_NEAR(yard.angle(raft), 0, 0.01);
    const float angle = 2 * std::acos((yard.at(disc).y - level_by(disc)) / 0.4F);
    EXPECT_NEAR((angle - std::sin(angle)) / tau, density / 1000, 0.02F * density / 1000);
  }
}

TEST(Floating, a_plank_on_end_falls_flat_a_stone_sinks_and_sleeps_and_both_raise_a_tub) {
  Yard yard;
  yard.spawn({0, 0.1F}, Tub{{4, 2, 1}, 0.5F});
  const Entity plank = yard.spawn({-0.8F, 1.3F}, box({0.2F, 1.2F}), Rotation::from_angle(0.1F));
  const Entity stone = yard.spawn({1.3F, 2}, box({0.5F, 0.5F}, 2400));
  EXPECT_EQ(yard.events_in<BodyDipped>(20).size(), 2U);
  EXPECT_NEAR(magnitude(yard.angle(plank)), pi / 2, 0.02);
  EXPECT_TRUE(yard.get<Repose>(stone).asleep);
  EXPECT_NEAR(level_at(yard, {0, 1, 0}), 1.1 + (0.25 + 0.12) / 4, 0.003);
}

TEST(Floating, rising_water_wakes_a_sleeper_and_a_stream_carries_it) {
  Yard yard({.land = Landform{.area = {{-8, -1}, {8, 1}}, .seepage = 0}});
  const Entity tub = yard.spawn({0, 0.1F}, Tub{{6, 2, 1}, 0});
  const Entity cork = yard.spawn({0, 0.3F}, box({0.6F, 0.4F}, 200));
  yard.run(2);
  ASSERT_TRUE(yard.get<Repose>(cork).asleep);
  yard.world().emit(Inflow{{-2.8F, 1, 0}, 900});
  yard.run(1.5F);
  EXPECT_GT(yard.at(cork).x, 0.3);
  yard.run(20);
  EXPECT_NEAR(yard.at(cork).y, 0.1 + 0.158 + 0.12, 0.01);
  EXPECT_NEAR(yard.get<TubWater>(tub).litres(), 900, 0.1);
}

TEST(Floating, a_tub_bears_up_only_what_is_in_it_and_keeps_that_in) {
  Yard yard;
  yard.spawn({0, 0.1F}, Tub{{3, 1.5F, 1}, 0.9F});
  const Entity leaning =
      yard.spawn({-1.9F, 1.42F}, box({3.2F, 0.1F}, 300), Rotation::from_angle(1.05F));
  RigidBody cork = box({0.3F, 0.3F}, 200);
  cork.depth = 0.3F;
  const Entity floater = yard.spawn({0.8F, 1.4F}, cork, Velocity{0, 0, 1.5F});
  yard.run(4, [&] { ASSERT_EQ(yard.get<Immersion>(leaning).share, 0); });
  EXPECT_LE(yard.get<Position>(floater).z, 0.36);
  EXPECT_GT(yard.at(floater).y, 1.3);
}

TEST(Water, rain_fills_an_empty_pond_and_a_pond_may_be_dug_under_a_puddle) {
  Yard yard({.matter = {.water = {.downpour = 0.01F}}, .rain = 1});
  yard.spawn({-9, 0}, Pond{{4, 3}, 1, 0});
  yard.world().emit(Inflow{{6, 0, 0}, 30});
  yard.run(0.2F);
  yard.spawn({6, 0}, Pond{{4, 3}});
  yard.run(2, [&] { ASSERT_LT(level_at(yard, {6, 0, 0}), 0.1); });
  yard.run(8);
  // Its bed rises as the fourth power, so 0.1 m of rain on all of it stands this deep.
  EXPECT_NEAR(WaterLiquid(yard.world()).at({-9, 0, 0})->depth, std::pow(0.15, 2.0 / 3), 0.03);
  const auto [given, rained, seeped, dried] = yard.resource<GroundWater>().ledger;
  EXPECT_NEAR(yard.resource<GroundWater>().sheet.litres(), given + rained - seeped - dried,
              1e-5 * given);
}

TEST(Water, spilt_with_no_land_is_drunk_even_in_the_rain) {
  Yard yard({.land = std::nullopt, .rain = 1});
  yard.world().emit(Inflow{{}, 50});
  yard.run(40);
  EXPECT_TRUE(yard.resource<GroundWater>().sheet.tiles.empty());
  EXPECT_GE(yard.resource<GroundWater>().ledger.seeped, 50);
}

TEST(Water, runs_off_the_edge_of_the_land_where_bodies_stop) {
  Yard yard;
  yard.world().emit(Inflow{{0, 0, 2.5F}, 3000});
  const Entity thrown = yard.spawn({20, 3}, box({0.5F, 0.5F}), Velocity{0, 0, -30});
  yard.run(3, [&] { ASSERT_FALSE(WaterLiquid(yard.world()).at({0, 0, 3.6F})); });
  EXPECT_NEAR(yard.get<Position>(thrown).z, -2.75, 0.01);
}

TEST(Water, a_dam_break_follows_ritter) {
  Yard yard({.matter = {.water = {.cell = 0.05F, .drag = {0, 0}}}});
  const Entity tub = yard.spawn({}, Tub{{30, 2, 0.1F}, 1});
  yard.run(1.0F / 60);
  yard.world().edit<TubWater>(tub, [](TubWater& water) {
    for (WaterTile& tile : water.sheet.tiles) {
      for (int i = 0; i < 64; ++i)
        tile.depth[i] = tile.bed[i] == 0 && tile.at.x * 8 + i % 8 < 200 ? 1 : 0;
    }
    water.spilling = {};
  });
  yard.run(2);
  const WaterSheet& sheet = yard.get<TubWater>(tub).sheet;
  const auto depth_at = [&](float x) {
    return sheet.at({10 + x, 0}).value_or(LiquidColumn{}).depth;
  };
  const float wave = std::sqrt(g);
  for (const float x : {-5.0F, -2.0F, 0.0F, 3.0F, 6.0F})
    EXPECT_NEAR(depth_at(x), std::pow(2 * wave - x / 2, 2) / (9 * g), 0.015) << x;
  // Where it is a fiftieth as deep as it was.
  float front = 0;
  while (depth_at(front) > 0.02F) front += 0.01F;
  EXPECT_NEAR(front, 2 * (2 * wave - 3 * std::sqrt(0.02F * g)), 0.05F * front);
}

TEST(Water, levels_out_overflows_into_the_next_hollow_and_a_still_pond_stays_still) {
  Yard yard({.land = Landform{.area = {{-20, -6}, {20, 6}}, .seepage = 0.02F}});
  yard.spawn({-3.4F, 0}, Pond{{6, 5}, 0.8F, 0.5F, 1});
  yard.spawn({3.4F, -0.3F}, Pond{{6, 5}, 0.8F, 0, 2});
  yard.run(3);
  for (const float x : {-4.5F, -3.0F, -2.2F}) {
    EXPECT_NEAR(level_at(yard, {x, 0, 0}), -0.4, 1e-4);
    EXPECT_LT(length(WaterLiquid(yard.world()).at({x, 0, 0})->flow), 1e-3);
  }
  EXPECT_EQ(level_at(yard, {3.4F, 0, 0}), -99);
  const Entity spout = yard.spawn({-3.4F, 0.3F}, Spout{900});
  yard.run(20);
  yard.world().despawn(spout);
  yard.run(30);
  EXPECT_NEAR(level_at(yard, {-4.5F, 0, 0.5F}), level_at(yard, {-2.2F, 0, -0.5F}), 0.004);
  EXPECT_GT(level_at(yard, {-3.4F, 0, 0}), -0.25);
  EXPECT_GT(level_at(yard, {3.4F, 0, 0}), -1.05);
}

TEST(Water, a_puddle_keeps_only_the_tiles_that_it_wets_and_seeps_away) {
  Yard yard({.land = Landform{.area = {{-500, -100}, {500, 100}}, .step = 2}});
  yard.give(Pour{{300, 0.2F, 50}, 100});
  std::size_t most = 0;
  yard.run(20, [&] { most = std::max(most, yard.resource<GroundWater>().sheet.tiles.size()); });
  EXPECT_GT(most, 0U);
  EXPECT_LE(most, 12U);
  EXPECT_TRUE(yard.resource<GroundWater>().sheet.tiles.empty());
  EXPECT_NEAR(yard.resource<GroundWater>().ledger.seeped, 100, 0.01);
}

TEST(Water, rain_fills_a_tub_at_its_rate_and_the_tub_then_spills) {
  Yard yard({.matter = {.water = {.downpour = 0.02F}}, .rain = 0.5F});
  yard.spawn({0, 0.1F}, Tub{{2, 0.2F, 1}, 0});
  EXPECT_TRUE(yard.events_in<TubSpilt>(10).empty());
  EXPECT_NEAR(litres_in_tubs(yard), 200, 0.5);
  EXPECT_FALSE(yard.events_in<TubSpilt>(30).empty());
  EXPECT_NEAR(litres_in_tubs(yard), 440, 40);
}

TEST(Water, is_conserved_across_drops_field_tub_soaking_and_steam) {
  Yard yard({.land = Landform{.area = {{-14, -5}, {14, 5}}, .hills = 0.2F}});
  yard.spawn({6, 0}, Pond{{4, 3}, 0.3F, 0});
  yard.spawn({1.5F, 0.4F}, Tub{{1.5F, 0.5F, 1}, 0});
  const Entity burning = yard.spawn({-3, 0.6F}, crate());
  yard.give(Kindle{{-3, 0.4F, 0}, 12, 200, 0.6F});
  yard.run(8);
  double poured = 0;
  std::array<double, 7> most{};
  yard.run(14, [&] {
    std::array<double, 7> shares{yard.resource<GroundWater>().sheet.litres(), litres_in_tubs(yard),
                                 yard.resource<GroundWater>().ledger.seeped,
                                 yard.resource<Blazes>().boiled};
    yard.world().query<const WaterDrop>().each(
        [&](const WaterDrop& drop) { shares[4] += drop.litres; });
    yard.world().query<const Fuel>().each([&](const Fuel& fuel) { shares[5] += fuel.water(); });
    shares[6] = yard.resource<GroundWater>().ledger.dried;
    double sum = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) {
      sum += shares[i];
      most[i] = std::max(most[i], shares[i]);
    }
    ASSERT_NEAR(sum, poured, 1e-5 * poured) << yard.game.tick();
    if (yard.game.tick() > 16 * 60) return;
    yard.give(Pour{{1.5F, 2, 0}, 3});
    yard.give(Pour{{yard.at(burning).x, 2, 0}, 0.5F});
    yard.give(Pour{{6, 1, 0}, 1});
    poured += 4.5;
  });
  for (const double litres : most) EXPECT_GT(litres, 0.02);
  EXPECT_NEAR(yard.resource<GroundWater>().ledger.given, poured, 1e-3);
}

TEST(Drops, run_off_a_roof_and_push_what_they_strike) {
  Yard yard;
  yard.spawn({0, 3}, block({3, 0.2F}), Rotation::from_angle(-0.3F));
  yard.give(Pour{{-1, 4, 0}, 30});
  yard.run(0.2F);
  EXPECT_GE(yard.count<WaterDrop>(), 10U);
  float past_the_eaves = 0;
  for (const DropLanded& drop : yard.events_in<DropLanded>(5))
    past_the_eaves += drop.point.x > 1.4F ? drop.litres : 0;
  EXPECT_GT(past_the_eaves, 24);
  EXPECT_EQ(yard.count<WaterDrop>(), 0U);

  yard.world().set_resource(Pull{{}});
  const Entity board = yard.spawn({10, 20}, box({0.2F, 2}, 100));
  yard.give(Pour{{8, 20, 0}, 10, {5, 0, 0}});
  yard.run(2);
  EXPECT_NEAR(yard.get<Velocity>(board).x, 5 * 10.0 / 50, 0.15);
}

TEST(Drops, in_a_dip_float_a_light_body_and_not_a_heavy_one) {
  for (const float density : {250.0F, 3000.0F}) {
    Yard yard;
    yard.spawn({0, 1}, RigidBody{.outline = {Convex::box({2.4F, 0.2F}),
                                             Convex::box({0.2F, 3}, {-1.1F, 1.5F}),
                                             Convex::box({0.2F, 3}, {1.1F, 1.5F})},
                                 .fixed = true});
    RigidBody thing = ball(0.3F);
    thing.density = density;
    thing.depth = 0.5F;
    const Entity floater = yard.spawn({0.5F, 1.4F}, thing);
    const Entity spout = yard.spawn({-0.6F, 3}, Spout{170, {0, -2, 0}});
    yard.run(6);
    yard.world().despawn(spout);
    yard.run(3);
    // A metre deep, and a little more for what the body takes up.
    EXPECT_NEAR(yard.at(floater).y, density < 1000 ? 2.3 : 1.4, 0.22) << density;
  }
}

TEST(Water, bad_ponds_tubs_and_land_are_refused_and_wild_numbers_do_nothing) {
  Yard pond;
  pond.spawn({}, Pond{.depth = -1});
  EXPECT_TRUE(contains(pond.error(), "`depth`"));
  Yard far;
  far.spawn({29, 0}, Pond{});
  EXPECT_TRUE(contains(far.error(), "`area`"));
  Yard landless({.land = {}});
  landless.spawn({}, Pond{});
  EXPECT_TRUE(contains(landless.error(), "Add the plugin Land"));
  Yard spout;
  spout.spawn({}, Spout{NAN});
  EXPECT_TRUE(contains(spout.error(), "`litres`"));
  Yard tub;
  tub.spawn({}, Tub{{0, 1, 1}});
  EXPECT_TRUE(contains(tub.error(), "`size`"));
  EXPECT_TRUE(contains(RunningGame::start(game_of({.land = Landform{.step = 0}})).error().message,
                       "`step`"));
  Yard wild;
  for (const float x : {NAN, INFINITY, -1.0F}) {
    wild.give(Pour{{}, x});
    wild.world().emit(Inflow{{x * 1e30F, 0, 0}, 1});
    wild.world().emit(Splash{{}, x, x});
  }
  wild.run(1);
  EXPECT_EQ(wild.resource<GroundWater>().sheet.litres(), 0);
}

}  // namespace orrery::matter_test
