#include <orrery/raster/cpu_renderer.hpp>

#include <orrery/core/jobs.hpp>
#include <orrery/core/simd.hpp>
#include <raster/known_pictures.hpp>

namespace orrery::testing {
namespace {

Renderer& cpu_renderer() {
  static CpuRenderer renderer;
  return renderer;
}

INSTANTIATE_TEST_SUITE_P(cpu, KnownPictures, ::testing::Values(RendererUnderTest{cpu_renderer, 0}));

TEST(CpuRenderer, copies_translucent_texels_exactly_onto_a_clear_background) {
  const Image image = noise_image({67, 45}, 3, false);
  for (const Filter filter : {Filter::nearest, Filter::smooth}) {
    Atlas atlas;
    atlas.add("noise", image, filter);
    Frame frame;
    frame.begin(atlas, image.size());
    frame.set_background(colors::clear);
    const Vec2 metres = to_vec2(image.size()) / 24;
    frame.set_camera(Camera::showing({{}, metres}, image.size()));
    frame.sprite({.image = "noise", .size = metres, .pivot = pivots::bottom_left});
    frame.finish();
    EXPECT_TRUE(*cpu_renderer().render(frame) == image);
  }
}

TEST(CpuRenderer, blends_as_the_porter_duff_formula_rounded_once) {
  const Image top = noise_image({61, 40}, 1, false);
  const Color tint = rgba(0xe0a0ffc0);
  for (const bool opaque : {true, false}) {
    const Image bottom = noise_image(top.size(), 2, opaque);
    Atlas atlas;
    atlas.add("top", top);
    atlas.add("bottom", bottom);
    Frame frame;
    begin_in_pixels(frame, atlas, top.size());
    frame.set_background(colors::clear);
    frame.sprite({"bottom", {}, {61, 40}, 0, pivots::bottom_left});
    frame.sprite({"top", {}, {61, 40}, 0, pivots::bottom_left, Flip::none, tint});
    frame.finish();
    const Image picture = *cpu_renderer().render(frame);
    for (std::size_t i = 0; i < top.pixels().size(); ++i) {
      const Color upper = top.pixels()[i] * tint;
      const Color lower = bottom.pixels()[i];
      const double above = upper.a / 255.0;
      const double below = lower.a / 255.0 * (1 - above);
      const Color found = picture.pixels()[i];
      ASSERT_NEAR(found.a, (above + below) * 255, 0.5001);
      ASSERT_NEAR(found.r, (upper.r * above + lower.r * below) / (above + below), 0.5001);
      ASSERT_NEAR(found.g, (upper.g * above + lower.g * below) / (above + below), 0.5001);
      ASSERT_NEAR(found.b, (upper.b * above + lower.b * below) / (above + below), 0.5001);
    }
  }
}

TEST(CpuRenderer, gives_the_same_pixels_on_any_threads_and_vector_width) {
  const Atlas atlas = busy_atlas();
  Frame frame;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    paint_busy_scene(frame, atlas, seed);
    set_simd(Simd::none);
    const Image plain = *cpu_renderer().render(frame);
    set_simd(Simd::native);
    for (const int threads : {1, 2, 4}) {
      Workers(threads).run([&] { EXPECT_TRUE(*cpu_renderer().render(frame) == plain) << seed; });
    }
  }
}

// The hash was recorded from this renderer, so it shows only that another compiler or processor
// agrees. KnownPictures shows that the pixels are right.
TEST(CpuRenderer, gives_the_same_pixels_on_every_platform) {
  const Atlas atlas = busy_atlas();
  Frame frame;
  paint_busy_scene(frame, atlas, 3);
  const Image picture = *cpu_renderer().render(frame);
  std::uint64_t hash = 0;
  for (const Color c : picture.pixels()) hash = hash_random(hash, c.r, c.g, c.b, c.a).state;
  EXPECT_EQ(hash, 3888001471497256978U);
}

TEST(CpuRenderer, calls_a_shaders_stand_in_or_else_draws_the_plain_sprite) {
  constexpr std::array<std::uint32_t, 1> code{0x07230203};
  const Shader mirror(code, [](const ShaderFragment& fragment) {
    Color color = fragment.picture({1 - fragment.uv.x, fragment.uv.y});
    color.b = static_cast<std::uint8_t>(fragment.parameters[1] * fragment.pixel.x);
    return color;
  });
  Atlas atlas;
  atlas.add("pair", pixel_art({"rg"}, {{'r', rgb(0xff0000)}, {'g', rgb(0x00ff00)}}));
  Frame frame;
  begin_in_pixels(frame, atlas, {4, 1});
  frame.sprite({"pair", {1, 0.5F}, {2, 1}}, mirror, {0, 10});
  frame.sprite({"pair", {3, 0.5F}, {2, 1}}, Shader(code));
  frame.finish();
  const Image picture = *cpu_renderer().render(frame);
  EXPECT_EQ(picture.at(0, 0), rgb(0x00ff05));
  EXPECT_EQ(picture.at(1, 0), rgb(0xff000f));
  EXPECT_EQ(picture.at(2, 0), rgb(0xff0000));
  EXPECT_EQ(picture.at(3, 0), rgb(0x00ff00));
}

}  // namespace
}  // namespace orrery::testing
