#include <set>

#include <orrery/frame/frame.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "reference_font.hpp"
#include "support/files.hpp"

namespace orrery::testing {
namespace {

struct Easel : ReferenceFont {
  Image paint(const std::function<void()>& draw) {
    frame.begin(atlas, {400, 400});
    draw();
    frame.finish();
    return *CpuRenderer().render(frame);
  }
  Image write(std::string_view text, float size, Vec2 place) {
    return paint([&] {
      fonts.draw(frame.overlay(), atlas, *fonts.shape(text, {.font = "dejavu", .size = size}),
                 place, colors::white);
    });
  }

  Atlas atlas;
  Frame frame;
};

Rect ink_of(const Image& picture) {
  Rect ink{{1e9, 1e9}, {-1e9, -1e9}};
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (picture.at(x, y).r > 127) ink = ink.joined({to_vec2({x, y}), to_vec2({x + 1, y + 1})});
    }
  }
  return ink;
}

TEST(DrawingText, a_letter_covers_the_box_that_its_font_gives_at_small_and_huge_sizes) {
  Easel easel;
  Int2 low;
  Int2 high;
  stbtt_GetCodepointBox(&easel.info, 'H', &low.x, &low.y, &high.x, &high.y);
  for (const float size : {16.0F, 100.0F, 300.0F}) {
    const Rect ink = ink_of(easel.write("H", size, {10, 0}));
    EXPECT_NEAR(ink.min.x, 10 + low.x * size / 2048, 1.5) << size;
    EXPECT_NEAR(ink.max.x, 10 + high.x * size / 2048, 1.5) << size;
    EXPECT_NEAR(ink.size().y, high.y * size / 2048, 1.5) << size;
  }
}

TEST(DrawingText, the_overlay_shows_a_glyphs_own_pixels_wherever_the_text_is_put) {
  Easel easel;
  const Image picture = easel.write("g", 18, {20.3F, 30.4F});
  EXPECT_EQ(picture, easel.write("g", 18, {20, 30}));
  std::multiset<int> shown;
  std::multiset<int> stored;
  for (const Color pixel : picture.pixels()) {
    if (pixel.r > 0) shown.insert(pixel.r);
  }
  for (const Color pixel : easel.atlas.sheets().back().image.pixels()) {
    if (pixel.a > 0) stored.insert(pixel.a);
  }
  EXPECT_GT(shown.size(), 40U);
  EXPECT_EQ(shown, stored);
}

TEST(DrawingText, text_in_the_world_is_upright_and_scales_with_the_camera) {
  Easel easel;
  const Rect flat = ink_of(easel.write("Lp", 100, {200, 200}));
  const Rect world = ink_of(easel.paint([&] {
    easel.frame.set_camera({.height = 8});
    easel.fonts.draw_in_world(easel.frame, easel.atlas,
                              *easel.fonts.shape("Lp", {.font = "dejavu", .size = 200}), {0, 0},
                              0.01F, colors::white);
  }));
  EXPECT_LT(length(world.min - flat.min), 3);
  EXPECT_LT(length(world.max - flat.max), 3);
}

TEST(DrawingText, ever_new_sizes_stop_growing_the_atlas_and_old_text_still_draws) {
  Easel easel;
  const Image before = easel.write("M", 200, {});
  const auto sweep = [&](int from) {
    for (int size = from; size < from + 80; ++size) {
      easel.frame.begin(easel.atlas, {400, 400});
      easel.fonts.draw(easel.frame.overlay(), easel.atlas,
                       *easel.fonts.shape("W", {.size = static_cast<float>(size)}), {},
                       colors::white);
    }
    return std::pair(easel.atlas.pages(), easel.atlas.sheets().size());
  };
  const auto full = sweep(150);
  EXPECT_EQ(sweep(230), full);
  EXPECT_EQ(easel.write("M", 200, {}), before);
}

}  // namespace
}  // namespace orrery::testing
