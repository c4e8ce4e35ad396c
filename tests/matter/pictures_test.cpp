// What matter's painters show, and the C++ of the manual's pages.
#include <orrery/raster/cpu_renderer.hpp>

#include "bodies.snippets.hpp"
#include "breaking.snippets.hpp"
#include "fire.snippets.hpp"
#include "matter.snippets.hpp"
#include "water.snippets.hpp"
#include "yard.hpp"

namespace orrery::matter_test {
namespace {

/// At 16 pixels a metre, straight from the front.
struct FrontView {
  Pen pen() { return {raster, projection}; }
  [[nodiscard]] int painted() const {
    return static_cast<int>(std::ranges::count(raster.texels(), false, &Texel::empty));
  }

  Projection projection = Projection::oblique(16, {});
  DepthRaster raster{{{-100, -100}, {200, 200}}};
};

Image picture_of(Play& play) {
  return CpuRenderer().render(*play.paint({320, 180}).value()).value();
}

}  // namespace

TEST(MatterManual, each_stage_moves_and_shows_the_same_picture_when_its_tick_comes_again) {
  for (const Stage& stage :
       {manual::matter::garden(), manual::bodies::swing(), manual::water::spring(),
        manual::fire::hearth(), manual::breaking::ruin()}) {
    RunningGame game = RunningGame::start(Game{{}, stage}).value();
    Play play(game, {});
    const auto picture_after = [&](int ticks) {
      for (int tick = 0; tick < ticks; ++tick) play.step().value();
      return picture_of(play);
    };
    const Image early = picture_after(20);
    const Image late = picture_after(120);
    EXPECT_NE(early, late);

    // With painters that have kept nothing.
    RunningGame again = RunningGame::start(Game{{}, stage}).value();
    Play fresh(again, {});
    for (int tick = 0; tick < 140; ++tick) fresh.step().value();
    EXPECT_EQ(picture_of(fresh), late);
  }
}

TEST(VoxelPictures, cover_the_shadow_of_the_solid_at_any_rotation_with_its_true_depth) {
  const VoxelModel block =
      VoxelModel::of({40, 24, 10}, 1.0F / 16, {{}}, [](int, int, int) { return 1; });
  Random random{7};
  for (int i = 0; i < 20; ++i) {
    const Vec3 axis = normalized(random.within_bounds({{-1, -1, -1}, {1, 1, 1}}));
    const Axes axes({0.3F, 0.2F, -2}, Quat::around(axis, static_cast<float>(i) * 0.37F));
    FrontView canvas;
    paint_voxels(canvas.pen(), block, axes);
    const float shadow =
        240 * magnitude(axes.x.z) + 400 * magnitude(axes.y.z) + 960 * magnitude(axes.z.z);
    EXPECT_NEAR(canvas.painted(), shadow, 0.02F * shadow);
    const Vec3 own = axes.to_own(
        canvas.projection.point_at({4.5F, -3.5F}, canvas.raster.depth_at({4, -4}).value()));
    EXPECT_NEAR(
        greater(greater(magnitude(own.x) / 20, magnitude(own.y) / 12), magnitude(own.z) / 5) * 16,
        1, 0.01);
  }
}

TEST(WallPictures, show_moss_with_age_and_any_moment_of_a_fall) {
  const StoneWall wall{.size = {6, 3, 0.5F}};
  const auto mossy_at = [&](float age) {
    FrontView canvas;
    paint_standing_stones(canvas.pen(), wall, {}, age);
    if (age == 0) {
      EXPECT_EQ(canvas.painted(), 96 * 48);
    }
    return std::ranges::count_if(canvas.raster.texels(), [](Texel texel) {
      return texel.color().g > texel.color().r + 14 && texel.color().g > texel.color().b + 14;
    });
  };
  EXPECT_EQ(mossy_at(0), 0);
  EXPECT_GT(mossy_at(0.4F), 200);

  WallDamage damage;
  const Blow blast{Blow::Kind::blast, {0, 0.3F, 0.5F}, {}, 6e5F, 5};
  batter(wall, damage, {{}, Ground()}, {&blast, 1}, {});
  const auto is_stone_at_the_top = [&](float seconds) {
    FrontView canvas;
    paint_loose_stones(canvas.pen(), wall, damage.fall, seconds);
    return canvas.raster.depth_at({3, -45}).has_value();
  };
  EXPECT_FALSE(is_stone_at_the_top(9));
  EXPECT_TRUE(is_stone_at_the_top(0));
}

TEST(Pens, paint_a_row_as_they_would_its_pixels) {
  Random random{8};
  FrontView by_rows;
  FrontView by_pixels;
  for (int i = 0; i < 200; ++i) {
    std::vector<Color> colors(60);
    std::vector<float> depths(60);
    const Int2 first{random.integer(-130, 90), random.integer(-2, 2)};
    const auto pen_of = [&](FrontView& canvas) {
      return canvas.pen()
          .shifted({3, 1})
          .glowing(static_cast<float>(i % 3))
          .tinted(i % 5 == 0 ? rgb(0x80ffc0) : colors::white);
    };
    for (int x = 0; x < 60; ++x) {
      colors[x] = rgba(static_cast<std::uint32_t>(random.bits()) | (x % 2 * 255));
      depths[x] = static_cast<float>(random.integer(0, 9) * 9 - i);
      pen_of(by_pixels).put(first + Int2{x, 0}, depths[x], colors[x]);
    }
    pen_of(by_rows).row(first, colors, depths);
  }
  EXPECT_TRUE(std::ranges::equal(by_rows.raster.texels(), by_pixels.raster.texels()));
  EXPECT_TRUE(std::ranges::equal(by_rows.raster.veil(), by_pixels.raster.veil()));
}

}  // namespace orrery::matter_test
