// ShapeGround, and what follows it.
#include "outdoors.hpp"

namespace orrery::outdoors_test {
namespace {

float land_at(const RunningGame& game, Int2 cell) {
  return game.world().get<Position>(board_test::cell_of(game, cell))->z;
}

RunningGame summer_on(BoardLayout board) {
  return Land{std::move(board), {.day_seconds = 0}, steady(20)}.start();
}

}  // namespace

TEST(Shaping, raises_lowers_and_levels_with_a_soft_rim_and_orders_of_one_tick_add_up) {
  RunningGame game = summer_on({.area = Rect{{}, {12, 12}}});
  const ShapeGround mound{Shaping::raise, {5.5F, 5.5F}, 4, 2};
  give(game, mound, mound);
  EXPECT_EQ(land_at(game, {5, 5}), 4);
  EXPECT_EQ(land_at(game, {7, 5}), 2);
  EXPECT_EQ(land_at(game, {9, 5}), 0);
  give(game, ShapeGround{Shaping::lower, {5.5F, 5.5F}, 4, 2});
  EXPECT_EQ(land_at(game, {5, 3}), 1);
  give(game, ShapeGround{Shaping::level, {7.5F, 5.5F}, 9, 100});
  for (int x = 0; x < 12; ++x) EXPECT_EQ(land_at(game, {x, 5}), 1);
  give(game, ShapeGround{.at = {-3, 0}}, ShapeGround{.at = {1, 1}, .radius = -1});
  EXPECT_TRUE(contains(heard_by(game), "no cell at that place.give a radius above 0"));
}

TEST(Shaping, a_pit_beside_a_lake_floods_one_apart_stays_dry_and_a_mound_in_it_is_an_island) {
  RunningGame game = summer_on({.rows = {"~~~~.......", "~~~~.......", "~~~~......."}});
  give(game, ShapeGround{Shaping::lower, {5.5F, 1.5F}, 1.2F, 1},
       ShapeGround{Shaping::lower, {4.5F, 2.5F}, 0.9F, 1},
       ShapeGround{Shaping::lower, {9.5F, 1.5F}, 1.2F, 1},
       ShapeGround{Shaping::raise, {1.5F, 1.5F}, 1.5F, 1});
  EXPECT_EQ(board_test::picture_of(game),
            (std::vector<std::string>{"~~~~~~.....", "~,~~~~~....", "~~~~.~....."}));
  EXPECT_EQ(land_at(game, {5, 1}), 0);
  EXPECT_EQ(land_at(game, {9, 1}), -1);
  EXPECT_EQ(land_at(game, {1, 1}), 1);
}

TEST(Shaping, a_river_never_runs_uphill_whatever_is_done_to_its_valley) {
  const BoardLayout valley{
      .area = Rect{{}, {16, 9}}, .relief = {{3, 0}}, .ways = {{"water", {{0, 4}, {15, 4}}, 0.5F}}};
  RunningGame game = summer_on(valley);
  Random random{4};
  for (int stroke = 0; stroke < 60; ++stroke) {
    give(game,
         ShapeGround{static_cast<Shaping>(random.below(3)), random.within({{}, {16, 9}}), 3, 1});
    for (int x = 1; x < 16; ++x) {
      ASSERT_EQ(board_test::kind_at(game, to_vec2({x, 4})), Name("water"));
      ASSERT_LT(land_at(game, {x, 4}), land_at(game, {x - 1, 4}));
    }
  }
}

TEST(Shaping, a_level_reach_of_a_river_cannot_be_dammed) {
  RunningGame game =
      summer_on({.area = Rect{{}, {9, 3}}, .ways = {{"water", {{0, 1}, {8, 1}}, 0.5F}}});
  give(game, ShapeGround{Shaping::raise, {4.5F, 1.5F}, 2, 5});
  EXPECT_EQ(board_test::picture_of(game)[1], "~~~~~~~~~");
  EXPECT_EQ(land_at(game, {4, 1}), 0);
  EXPECT_GT(land_at(game, {4, 0}), 2);
}

TEST(Shaping, lowering_a_hillside_beside_a_brook_leaves_no_cell_higher) {
  const BoardLayout hillside{.area = Rect{{}, {12, 12}},
                             .relief = {{30, 20}, {10, 0}},
                             .ways = {{"water", {{0, 7}, {11, 7}}, 0.5F}}};
  RunningGame game = summer_on(hillside);
  const RunningGame before = summer_on(hillside);
  give(game, ShapeGround{Shaping::lower, {5.5F, 7.5F}, 5, 3});
  for (int i = 0; i < 144; ++i)
    EXPECT_LE(land_at(game, {i % 12, i / 12}), land_at(before, {i % 12, i / 12})) << i;
  EXPECT_EQ(board_test::kind_at(game, {5.5F, 8.5F}), Name("water"));
}

TEST(Shaping, a_channel_lets_a_lake_into_a_pit_that_was_dug_before) {
  RunningGame game = summer_on({.rows = {"~......"}});
  give(game, ShapeGround{Shaping::lower, {3.5F, 0.5F}, 1.5F, 1});
  EXPECT_EQ(board_test::picture_of(game)[0], "~......");
  give(game, ShapeGround{Shaping::lower, {1.5F, 0.5F}, 0.5F, 1});
  EXPECT_EQ(board_test::picture_of(game)[0], "~~~~~..");
}

TEST(Shaping, a_bridge_keeps_its_ends_and_is_not_buried) {
  RunningGame game = summer_on({.rows = {"...~...", "...~...", "...~..."}});
  give(game, BuildBridge{"footbridge", {1.5F, 1.5F}, {5.5F, 1.5F}});
  give(game, ShapeGround{Shaping::raise, {3.5F, 1.5F}, 9, 5});
  for (int x = 1; x < 6; ++x) EXPECT_EQ(land_at(game, {x, 1}), 0);
  EXPECT_GT(land_at(game, {2, 0}), 3);
  give(game, ShapeGround{Shaping::lower, {3.5F, 1.5F}, 9, 50});
  EXPECT_EQ(board_test::picture_of(game)[1], "~.~~~.~");
}

TEST(Shaping, what_a_wadeable_brook_floods_cannot_be_waded) {
  RunningGame game =
      summer_on({.area = Rect{{}, {5, 5}}, .ways = {{"ford", {{0, 0}, {4, 0}}, 0.5F}}});
  give(game, ShapeGround{Shaping::lower, {2.5F, 1.5F}, 0.5F, 1});
  EXPECT_EQ(board_test::picture_of(game)[3], "..~..");
}

TEST(Shaping, a_new_hill_turns_a_walker_aside_and_hides_what_is_behind_it) {
  RunningGame game = summer_on({.area = Rect{{}, {21, 13}}});
  const Entity walker = board_test::add_unit(game, {1.5F, 6.5F});
  give(game, GoTo{.place = {19.5F, 6.5F}, .entity = walker});
  game.run(20).value();
  give(game, ShapeGround{Shaping::raise, {10.5F, 6.5F}, 3, 9});
  float widest = 0;
  EXPECT_GT(board_test::run_until(
                game, 900,
                [&] {
                  widest = greater(widest, magnitude(board_test::place_of(game, walker).y - 6.5F));
                  return board_test::is<Arrived>(game, walker);
                }),
            0);
  EXPECT_GT(widest, 2);
  SurveyMemory memory;
  EXPECT_EQ(Survey(game.world(), memory).look({1.5F, 6.5F, 2}, {19.5F, 6.5F, 2}, {}).clarity, 0);
}

}  // namespace orrery::outdoors_test
