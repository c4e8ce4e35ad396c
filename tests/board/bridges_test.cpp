#include "field.hpp"

namespace orrery::board_test {

BoardLayout river(Tiling tiling = Tiling::square) {
  return {.tiling = tiling,
          .area = Rect{{}, {20, 24}},
          .patches = {{"", {{8, -1}, {12, 30}}, "water"}}};
}

TEST(Bridges, one_set_of_rules_says_where_one_may_stand) {
  BoardLayout layout = rows({"..~~..~~~~~~~~~.", "..~#............", "..~~............",
                             "..~~............", "..~~............"});
  layout.relief.assign(5, std::vector<float>(16));
  layout.relief[4][4] = 2;   // a high bank
  layout.relief[3][8] = -3;  // a gorge
  layout.relief[2][12] = 2;  // a hill
  layout.relief[2][13] = -3;
  RunningGame game = start(Field{layout}.stage());
  const auto build = [&](Int2 from, Int2 to, const char* type = "footbridge") -> std::string {
    give(game, BuildBridge{type, grid_of(game).center_of(from), grid_of(game).center_of(to)});
    const auto refusals = game.world().events<BridgeRefused>();
    return refusals.empty() ? "built" : refusals[0].why;
  };
  EXPECT_EQ(build({1, 2}, {3, 2}), "both ends must be on firm land.");
  EXPECT_EQ(build({1, 2}, {-1, 2}), "an end is off the board.");
  EXPECT_EQ(build({5, 4}, {15, 4}), "it would be 10.0 m long, and may be 8.");
  EXPECT_EQ(build({1, 0}, {4, 0}), "it would be too steep.");
  EXPECT_EQ(build({1, 3}, {4, 3}), "a wall is in the way.");
  EXPECT_EQ(build({11, 2}, {14, 2}), "the land is in the way.");
  EXPECT_EQ(build({5, 3}, {9, 3}), "there is no water or gorge to cross.");
  EXPECT_EQ(build({5, 3}, {5, 3}), "there is no water or gorge to cross.");
  EXPECT_TRUE(contains(build({1, 2}, {4, 2}, "stoen"), R"(Did you mean "stone"?)"));
  EXPECT_EQ(game.world().query<With<Deck>>().count(), 0U);
  EXPECT_EQ(build({5, 4}, {15, 4}, "stone"), "built");
  EXPECT_EQ(build({7, 1}, {9, 1}), "built");
  EXPECT_EQ(build({1, 2}, {4, 1}), "built");
  EXPECT_EQ(build({1, 1}, {4, 2}), "another bridge is in the way.");
}

TEST(Bridges, walkers_go_over_boats_under_wagons_round_and_hawks_straight) {
  for (const Tiling tiling : all_tilings) {
    SCOPED_TRACE(static_cast<int>(tiling));
    BoardLayout layout = river(tiling);
    layout.patches.push_back({"", {{8, 18}, {12, 22}}, "ford"});
    RunningGame game = start(Field{layout}.stage());
    give(game, BuildBridge{"footbridge", {7, 7}, {13, 8.5F}});
    const auto crossing = [&](Mobility unit, Vec2 from, Vec2 to) {
      const Entity entity = add_unit(game, from, unit);
      const std::vector<Vec3> trail = walk(game, entity, to);
      EXPECT_LT(length(trail.back().xy() - to), 0.6F);
      game.world().despawn(entity);
      return std::ranges::min(
          trail, {}, [&](Vec3 at) { return magnitude(dot(at.xy() - Vec2{10, 7.7F}, to - from)); });
    };
    const Vec3 walker = crossing({}, {3, 3}, {17, 3});
    EXPECT_NEAR(walker.y, 7.7F, 0.9F);
    EXPECT_EQ(walker.z, 1.5F);
    EXPECT_GT(crossing({.width = 1.8F}, {3, 3}, {17, 3}).y, 18);
    EXPECT_EQ(crossing({Medium::air}, {3, 3}, {17, 3}).y, 3);
    EXPECT_EQ(crossing({Medium::water}, {10, 2}, {10, 14}).z, 0);

    const Entity ship = add_unit(game, {10, 2}, {.medium = Medium::water, .height = 2});
    EXPECT_LT(walk(game, ship, {10, 14}).back().y, 8);
    EXPECT_TRUE(is<NoWay>(game, ship));
  }
}

TEST(Bridges, a_wagon_crosses_a_wide_one_and_a_crowd_a_narrow_one_from_both_sides) {
  for (const Tiling tiling : {Tiling::square, Tiling::pointy_even, Tiling::flat_odd}) {
    SCOPED_TRACE(static_cast<int>(tiling));
    RunningGame game = start(Field{river(tiling)}.stage());
    give(game, BuildBridge{"stone", {7.3F, 18}, {12.7F, 20}});
    const Entity wagon = add_unit(game, {3, 3}, {.width = 1.8F});
    EXPECT_LT(length(walk(game, wagon, {17, 21}).back().xy() - Vec2{17, 21}), 0.1F);

    game.world().despawn(wagon);
    give(game, RemoveBridge{Vec2{10, 19}}, BuildBridge{"footbridge", {7.3F, 10}, {12.7F, 9}});
    std::vector<Entity> east;
    std::vector<Entity> west;
    for (int i = 0; i < 40; ++i)
      (i < 20 ? east : west)
          .push_back(add_unit(game, to_vec2({i % 4 + (i < 20 ? 2 : 15), 7 + i % 20 / 4})));
    give(game, March{east, {17, 10}}, March{west, {3, 10}});
    EXPECT_GT(
        run_until(game, 4000, [&] { return game.world().query<With<Arrived>>().count() == 40; }),
        0);
    for (const Entity unit : east) EXPECT_GT(place_of(game, unit).x, 12);
    for (const Entity unit : west) EXPECT_LT(place_of(game, unit).x, 8);
  }
}

TEST(Bridges, a_walker_may_stop_on_one_turn_back_and_lose_its_floor_with_it) {
  RunningGame game = start(Field{river(), {.built = {{"footbridge", {7, 5}, {12, 5}}}}}.stage());
  const Entity unit = add_unit(game, {3, 3});
  EXPECT_LT(length(walk(game, unit, {10.5F, 5.6F}).back().xy() - Vec2{10.5F, 5.5F}), 0.2F);
  EXPECT_TRUE(is<OnBridge>(game, unit));
  EXPECT_LT(walk(game, unit, {3, 8}).size(), 160U);
  EXPECT_FALSE(is<OnBridge>(game, unit));
  walk(game, unit, {10, 5.5F});
  give(game, RemoveBridge{Vec2{9, 5.5F}});
  EXPECT_EQ(game.world().events<FloorGone>().size(), 1U);
  EXPECT_TRUE(is<Stranded>(game, unit));
}

TEST(Bridges, one_who_is_driven_is_kept_on_by_the_rails_and_one_in_the_gorge_passes_beneath) {
  BoardLayout layout{.area = Rect{{}, {9, 9}}, .relief = {{3, 3, 3, 0, 0, 0, 3, 3, 3}}};
  RunningGame game =
      start(Field{layout, {.built = {{"footbridge", {2, 4}, {6, 4}}}}, slope_mobility()}.stage());
  const Entity driven = add_unit(game, {0.5F, 4.3F});
  game.world().set(driven, Course{{1, 0.1F}});
  const Entity below = add_unit(game, {4.5F, 0.5F});
  for (const Vec3 at : walk(game, below, {4.5F, 8.5F})) {
    ASSERT_EQ(at.z, 0);
    ASSERT_GE(game.world().get<Position>(driven)->z, 3);
  }
  EXPECT_GT(place_of(game, driven).x, 7);
}

TEST(Bridges, their_width_counts_and_one_may_be_replaced_under_a_walker) {
  BoardLayout layout = river();
  layout.patches.push_back({"", {{9, 19}, {10, 20}}, "wall"});
  RunningGame game = start(Field{layout, {.built = {{"footbridge", {7, 5}, {12, 5}}}}}.stage());
  const auto refusal = [&](const auto&... commands) {
    give(game, commands...);
    const auto all = game.world().events<BridgeRefused>();
    return all.empty() ? std::string() : all[0].why;
  };
  const auto stone_at = [](float y) { return BuildBridge{"stone", {7.5F, y}, {12.5F, y}}; };
  EXPECT_EQ(refusal(stone_at(6.5F)), "another bridge is in the way.");
  EXPECT_EQ(refusal(stone_at(7.5F)), "");
  EXPECT_EQ(refusal(stone_at(18.5F)), "a wall is in the way.");
  EXPECT_EQ(refusal(RemoveBridge{Vec2{1, 1}}), "there is no bridge to remove.");
  const Entity unit = add_unit(game, {10, 7.5F});
  game.run(2).value();
  EXPECT_EQ(refusal(RemoveBridge{Vec2{10, 7.5F}}, stone_at(7.5F)), "");
  EXPECT_FALSE(is<Stranded>(game, unit));
}

TEST(Bridges, a_group_that_is_sent_onto_one_forms_up_there) {
  RunningGame game = start(Field{river(), {.built = {{"stone", {7, 5}, {12, 5}}}}}.stage());
  std::vector<Entity> units(9);
  for (int i = 0; i < 9; ++i) units[i] = add_unit(game, to_vec2({1 + i % 3, 1 + i / 3}));
  give(game, March{units, {10, 5.5F}});
  game.run(900).value();
  for (const Entity unit : units) {
    const Vec2 off = place_of(game, unit) - Vec2{10, 5.5F};
    EXPECT_TRUE(is<Arrived>(game, unit) && is<OnBridge>(game, unit));
    EXPECT_LT(std::hypot(std::remainder(off.x, 0.84), std::remainder(off.y, 0.84)), 0.16);
  }
}

TEST(Bridges, a_wide_unit_crosses_one_on_small_hexagons) {
  const std::string row = std::string(24, '.') + "~~~~~~" + std::string(24, '.');
  BoardLayout layout = rows(std::vector(40, row), Tiling::pointy_odd);
  layout.side = 0.5F;
  RunningGame game = start(Field{layout, {.built = {{"stone", {23, 20}, {30, 20}}}}}.stage());
  EXPECT_GT(walk(game, add_unit(game, {4, 8}, {.width = 2.5F}), {23, 8}).back().x, 22.9F);
}

TEST(Bridges, a_march_goes_on_from_a_deck_over_a_gorge_and_onto_one_that_is_built_meanwhile) {
  const BoardLayout gorge{.area = Rect{{}, {16, 5}},
                          .relief = {{4, 4, 4, 4, 4, 4, 0, 0, 0, 0, 4, 4, 4, 4, 4, 4}}};
  RunningGame game = start(Field{gorge, {}, slope_mobility()}.stage());
  const std::vector units{add_unit(game, {0.5F, 1.5F}), add_unit(game, {0.5F, 2.5F})};
  give(game, March{units, {8, 2.5F}});
  game.run(20).value();
  give(game, BuildBridge{"stone", {5.5F, 2.5F}, {10.5F, 2.5F}});
  game.run(400).value();
  for (const Entity unit : units) EXPECT_TRUE(is<OnBridge>(game, unit) && !is<NoWay>(game, unit));
  give(game, March{units, {13.5F, 2.5F}});
  game.run(300).value();
  for (const Entity unit : units) EXPECT_NEAR(place_of(game, unit).x, 13.5F, 1);
}

}  // namespace orrery::board_test
