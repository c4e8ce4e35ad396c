#include <orrery/plugins/tiles/terrain.hpp>

#include <gtest/gtest.h>

#include <orrery/ecs/world.hpp>

#include "geometry.hpp"

namespace terrain_test {
using namespace orrery;

TEST(TileQuery, a_fast_box_stops_at_the_first_wall) {
  const SolidTiles tiles = SolidTiles::from_rows({"     #  #"});
  const auto hit = TileQuery(tiles).sweep({{0, 0.25F}, {1, 0.75F}}, {1000, 0});
  ASSERT_TRUE(hit);
  EXPECT_FLOAT_EQ(hit->fraction, 4.0F / 1000);
  EXPECT_EQ(hit->normal, (Vec2{-1, 0}));
}

TEST(TileQuery, slopes_of_floors_and_ceilings_give_their_normals) {
  const SolidTiles tiles = SolidTiles::from_rows({"7 F", "   ", "/ \\"});
  const float half = square_root(0.5F);
  for (const float x : {0.5F, 2.5F}) {
    for (const float way : {-1.0F, 1.0F}) {
      const auto hit = TileQuery(tiles).sweep(Rect::around({x, 1.5F}, {0.2F, 0.2F}), {0, way});
      ASSERT_TRUE(hit);
      EXPECT_NEAR(hit->fraction, 0.8F, 1e-6F);
      EXPECT_NEAR(hit->normal.x, x < 1 ? -half : half, 1e-6F);
      EXPECT_NEAR(hit->normal.y, -way * half, 1e-6F);
    }
  }
}

TEST(TileQuery, a_seam_never_turns_a_bounce_sideways) {
  SolidTiles tiles{.origin = {-7.3F, 0.1F}, .cell_size = {0.3F, 0.7F}};
  for (int x = -50; x < 400; ++x) tiles.set({x, -1}, TileShape::full());
  const TileQuery terrain(tiles);
  for (int x = 0; x < 300; ++x) {
    const Vec2 seam = tiles.box_of({x, 0}).min;
    for (const float way : {-1.0F, 1.0F}) {
      const Rect resting = Rect::around(seam + Vec2{-way / 4, 0.25F}, {0.5F, 0.5F});
      EXPECT_FALSE(terrain.sweep(resting, {way, 0}));
      EXPECT_FALSE(terrain.overlaps(resting));
      const Vec2 dive{way * 0.37F, -0.21F};
      EXPECT_EQ(terrain.sweep(resting.moved(-dive), dive * 2).value().normal, (Vec2{0, 1}));
    }
  }
}

TEST(TileQuery, a_box_slides_along_a_slope_of_many_tiles) {
  SolidTiles tiles;
  tiles.add(std::array{Vec2{-20, -6}, Vec2{20, -6}, Vec2{20, 7}});
  const Vec2 slope{40, 13};
  for (int step = 1; step < 900; ++step) {
    const Vec2 foot = Vec2{-20, -6} + slope * (static_cast<float>(step) / 1000);
    const Rect box{foot - Vec2{0.6F, 0}, foot + Vec2{0, 1}};
    // Rounded corners bend the slope by a hair, and never make a wall of it.
    const auto hit = TileQuery(tiles).sweep(box, slope / 50);
    if (hit) {
      EXPECT_GT(dot(hit->normal, normalized(perpendicular(slope))), 0.99F) << step;
    }
    EXPECT_FALSE(TileQuery(tiles).overlaps(box));
    EXPECT_TRUE(TileQuery(tiles).overlaps(box.moved({0, -0.01F})));
  }
}

TEST(TileQuery, one_way_tiles_stop_only_what_comes_from_above) {
  const SolidTiles tiles = SolidTiles::from_rows({"-"});
  const TileQuery terrain(tiles);
  const Rect inside = Rect::around({0.5F, 0.5F}, {0.5F, 0.5F});
  EXPECT_TRUE(terrain.sweep(inside.moved({0, 2}), {0, -4}));
  EXPECT_FALSE(terrain.sweep(inside.moved({0, -2}), {0, 4}));
  EXPECT_FALSE(terrain.sweep(inside.moved({-2, 0}), {4, 0}));
  EXPECT_FALSE(terrain.sweep(inside.moved({0, 0.7F}), {0, -4}));
  EXPECT_TRUE(terrain.sweep(inside.moved({0, -2}), {0, 4}, {.up = {0, -1}}));
  EXPECT_FALSE(terrain.sweep(inside.moved({0, 2}), {0, -4}, {.up = {}}));
}

TEST(TileQuery, only_the_top_of_a_ladder_bears_weight) {
  const SolidTiles tiles = SolidTiles::from_rows({"H", "H", "H"});
  const TileQuery terrain(tiles);
  const Rect above{{0.2F, 4}, {0.8F, 5}};
  EXPECT_FALSE(terrain.sweep(above, {0, -10}));
  EXPECT_FLOAT_EQ(terrain.sweep(above, {0, -10}, {.ladder_tops = true}).value().fraction, 0.1F);
  EXPECT_FALSE(terrain.sweep(above.moved({0, -1.5F}), {0, -10}, {.ladder_tops = true}));
}

TEST(TileQuery, tiles_repeat_across_a_wrapping_edge) {
  const SolidTiles tiles = SolidTiles::from_rows({"    ", "#   "});
  const TileQuery terrain(tiles, {.size = {4, 2}, .edges = Edges::wrap});
  EXPECT_FLOAT_EQ(terrain.sweep({{3, 0.2F}, {3.5F, 0.7F}}, {1, 0}).value().fraction, 0.5F);
  EXPECT_TRUE(terrain.overlaps({{3.8F, 1.8F}, {4.2F, 2.2F}}));
  EXPECT_FALSE(TileQuery(tiles).overlaps({{3.8F, 1.8F}, {4.2F, 2.2F}}));
}

TEST(TileQuery, the_way_out_is_the_shortest) {
  const SolidTiles tiles = SolidTiles::from_rows({"###", "###", "###"});
  const Rect box{{1.25F, 1}, {2.25F, 2}};
  EXPECT_EQ(TileQuery(tiles).way_out(box, 5), (Vec2{1.75F, 0}));
  EXPECT_EQ(TileQuery(tiles).way_out(box, 1), std::nullopt);
  EXPECT_EQ(TileQuery(tiles).way_out(box.moved({0, 2}), 1), Vec2{});
}

TEST(TileQuery, sweeps_agree_with_stepping_and_clipping) {
  Random random(1);
  int hits = 0;
  for (int room = 0; room < 20; ++room) {
    const SolidTiles tiles = geometry::cluttered_room(random);
    Rect box = Rect::around({}, {random.between(0.1F, 1.5F), 0.75F});
    for (int move = 0; move < 150; ++move) {
      const Vec2 motion = direction(random.between(0.0F, tau)) * 2;
      const auto hit = TileQuery(tiles).sweep(box, motion, {.up = {}});
      const Vec2 way = motion * (hit ? hit->fraction : 1);
      for (int step = 1; step <= 10; ++step) {
        ASSERT_FALSE(geometry::is_inside(tiles, box.moved(way * (static_cast<float>(step) / 10))));
      }
      box = box.moved(way);
      if (!hit) continue;
      ++hits;
      ASSERT_GT(geometry::solid_area(tiles, box.moved(hit->normal * -0.002F).grown({1e-4F, 1e-4F})),
                0);
    }
  }
  EXPECT_GT(hits, 1000);
}

TEST(SolidTiles, a_concave_polygon_keeps_its_area_in_every_cell) {
  const std::vector<Vec2> star{{-5.2F, -3}, {-1, 0.3F},   {-4, 4.4F},    {0, 1.5F},
                               {4.7F, 4},   {1.2F, 0.1F}, {3.3F, -4.1F}, {0, -1}};
  SolidTiles tiles;
  tiles.add(star);
  for (int y = -6; y < 6; ++y) {
    for (int x = -6; x < 6; ++x) {
      const Rect cell = tiles.box_of({x, y});
      EXPECT_NEAR(geometry::solid_area(tiles, cell), geometry::area_within(star, cell), 1e-3);
    }
  }
}

TEST(SolidTiles, like_cells_share_a_shape_and_the_whole_rewinds) {
  SolidTiles tiles;
  tiles.add(Rect{{-30, -2}, {30, 0.5F}});
  EXPECT_EQ(tiles.shapes.size(), 2U);
  EXPECT_EQ(tiles.bounds(), (Rect{{-30, -2}, {30, 1}}));
  World world;
  world.set_resource(tiles);
  const Snapshot before = world.snapshot();
  const std::uint64_t print = world.fingerprint();
  world.edit_resource<SolidTiles>([](SolidTiles& kept) { kept.set({-3, -1}, {}); });
  EXPECT_NE(world.fingerprint(), print);
  world.restore(before);
  EXPECT_EQ(world.resource<SolidTiles>()->at({-3, -1}), TileShape::full());
}

}  // namespace terrain_test
