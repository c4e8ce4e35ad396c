#include <orrery/frame/frame.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include <frame/allocations.hpp>
#include <orrery/core/jobs.hpp>
#include <raster/scenes.hpp>

namespace orrery::testing {
namespace {

/// Draws sprite `i` with `i` in its tint, leaves every seventh out of sight, and reads the order.
std::vector<std::uint32_t> drawn_order(Frame& frame, std::span<const float> depths, int threads) {
  const Atlas atlas;
  Workers(threads).run([&] {
    frame.begin(atlas, {10, 10});
    const SpriteSlots slots = frame.sprites(depths.size() + 5);  // the last five are never set
    parallel_for(depths.size(), [&](std::size_t i) {
      slots.set(i, {.position = {i % 7 == 3 ? 99.0F : 0.0F, 0},
                    .tint = rgb(static_cast<std::uint32_t>(i)),
                    .z = depths[i]});
    });
    frame.finish();
  });
  std::vector<Quad> quads(frame.list().size());
  Workers(threads).run([&] { frame.list().copy_to(quads); });
  std::vector<std::uint32_t> order(quads.size());
  std::ranges::transform(quads, order.begin(), [](const Quad& quad) {
    return quad.tint.r << 16 | quad.tint.g << 8 | quad.tint.b;
  });
  return order;
}

TEST(Frame, orders_sprites_as_a_stable_sort_does_on_any_number_of_threads) {
  constexpr std::array extremes{-INFINITY, -3e38F, -1.0F, -1e-44F, -0.0F,
                                0.0F,      1e-44F, 3e38F, INFINITY};
  const std::array<std::function<float(Random&)>, 5> spreads{
      [](Random&) { return 0.0F; },
      [](Random& random) { return static_cast<float>(random.integer(-3, 3)); },
      [](Random& random) { return random.between(1, 2); },
      [](Random& random) { return random.between(-1000, 1000); },
      [&](Random& random) { return extremes[random.below(extremes.size())]; }};
  Random random{1};
  Frame frame;
  for (const auto& spread : spreads) {
    for (const std::size_t count : {0, 1, 2, 500, 100'000}) {
      std::vector<float> depths(count);
      for (float& depth : depths) depth = spread(random);
      std::vector<std::uint32_t> expected(count);
      std::iota(expected.begin(), expected.end(), 0);
      std::erase_if(expected, [](std::uint32_t i) { return i % 7 == 3; });
      std::ranges::sort(expected, {}, [&](std::uint32_t i) { return std::pair(depths[i], i); });
      for (const int threads : {1, 3})
        EXPECT_TRUE(drawn_order(frame, depths, threads) == expected) << count;
    }
  }
}

TEST(Frame, culls_by_the_turned_corners) {
  const Atlas atlas;
  Frame frame;
  const auto kept = [&](const Sprite& sprite) {
    frame.begin(atlas, {100, 100});  // from -5 to 5
    frame.sprite(sprite);
    frame.finish();
    return frame.list().size() == 1;
  };
  EXPECT_TRUE(kept({.position = {5.4F, 0}}));
  EXPECT_FALSE(kept({.position = {5.6F, 0}}));
  EXPECT_TRUE(kept({.position = {5.6F, 0}, .rotation = degrees(45)}));
  EXPECT_FALSE(kept({.position = {5.8F, 0}, .rotation = degrees(45)}));
  EXPECT_TRUE(kept({.position = {0, -50}, .size = {1, 46}, .pivot = pivots::bottom}));
  EXPECT_FALSE(kept({.tint = colors::clear}));
}

TEST(Frame, keeps_every_visible_tile_of_an_isometric_map_in_order_and_few_others) {
  std::vector<Sprite> tiles;
  tiles.reserve(40000);
  for (int i = 0; i < 40000; ++i) {
    const Int2 cell{i % 200, i / 200};
    tiles.push_back(
        {.position = to_vec2({(cell.x - cell.y) * 2, -cell.x - cell.y}), .size = {4, 5}});
  }
  const TileLayer layer(tiles);
  const Atlas atlas;
  Frame frame;
  Random random{1};
  for (int trial = 0; trial < 10; ++trial) {
    frame.begin(atlas, {160, 90});
    frame.set_camera({Vec2{0, -100} + random.in_disc(50), 10});
    frame.tiles(layer, {.offset = {3, 1}, .scale = 0.5F});
    frame.finish();
    std::vector<std::uint32_t> drawn;
    for (const DrawBatch& batch : frame.list().batches()) {
      for (std::uint32_t i = 0; i < batch.count; ++i) drawn.push_back(batch.first + i);
    }
    std::vector<std::uint32_t> seen;
    for (std::uint32_t i = 0; i < tiles.size(); ++i) {
      const Rect box = Rect::around(tiles[i].position / 2 + Vec2{3, 1}, tiles[i].size / 2);
      if (box.overlaps(frame.visible())) seen.push_back(i);
    }
    ASSERT_FALSE(seen.empty());
    EXPECT_TRUE(std::ranges::is_sorted(drawn) && std::ranges::includes(drawn, seen));
    EXPECT_LT(drawn.size(), seen.size() * 8);
  }
}

TEST(Frame, measures_text_by_characters_and_lines) {
  const Atlas atlas;
  Frame frame;
  frame.begin(atlas, {100, 100});
  EXPECT_TRUE(frame.overlay().text_size("ab\ncaf\xc3\xa9") == (Vec2{46, 40}));
  EXPECT_TRUE(frame.text_size("a", {.height = 5}) == (Vec2{2.5F, 5}));
}

TEST(Frame, a_warm_frame_allocates_nothing) {
  const Atlas atlas = busy_atlas();
  const TileLayer layer(std::array{Sprite{.image = "left"}});
  constexpr std::array code{0x07230203U};
  const Shader shader(code);
  Frame frame;
  const auto paint = [&] {
    frame.begin(atlas, {100, 100});
    for (int i = 0; i < 3000; ++i) frame.sprite({.image = "left", .z = hash_random(i).unit()});
    frame.sprites(100).set(0, {});
    frame.sprite({}, shader);
    frame.tiles(layer);
    frame.disc({}, 1, colors::white);
    frame.overlay().text("score", {});
    for (int i = 0; i < 3; ++i) {
      frame.overlay().inset({{i, i}, {50, 50}}).overlay().inset({{}, {9, 9}}).sprite({});
    }
    frame.finish();
  };
  paint();
  const std::size_t before = allocations();
  paint();
  EXPECT_GT(before, 0U);
  EXPECT_EQ(allocations(), before);
}

TEST(FrameDeathTest, misuse_says_what_to_do) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const Atlas atlas;
  Frame frame;
  EXPECT_DEATH(frame.sprite({}), "Call begin");
  frame.begin(atlas, {10, 10});
  EXPECT_DEATH(frame.set_camera({.height = 0}), "height above 0");
  EXPECT_DEATH(frame.inset({}), "lies on an overlay");
  const SpriteSlots slots = frame.sprites(2);
  EXPECT_DEATH(slots.set(2, {}), "only 2 were asked for");
  EXPECT_DEATH(frame.set_camera({.height = 3}), "Call it first");
  EXPECT_DEATH((void)frame.list(), "call finish");
  frame.finish();
  EXPECT_DEATH(slots.set(0, {}), "after its Frame was finished");
}

}  // namespace
}  // namespace orrery::testing
