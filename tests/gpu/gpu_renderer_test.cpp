#include <orrery/gpu/gpu_renderer.hpp>

#include <cstdlib>

#include <gpu/checked.hpp>
#include <mirror.frag.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/raster/cpu_renderer.hpp>
#include <raster/known_pictures.hpp>

namespace orrery::testing {
namespace {

/// One renderer serves all the tests. It ends before they do, so that a leak is a failure too.
class SharedGpu : public ::testing::Environment {
 public:
  static GpuRenderer& get() {
    if (!renderer) renderer = GpuRenderer::open(checked_options()).value();
    return *renderer;
  }
  void TearDown() override { renderer.reset(); }

 private:
  static inline std::unique_ptr<GpuRenderer> renderer;
};
const auto* const shared_gpu = ::testing::AddGlobalTestEnvironment(new SharedGpu);

INSTANTIATE_TEST_SUITE_P(gpu, KnownPictures,
                         ::testing::Values(RendererUnderTest{
                             []() -> Renderer& { return SharedGpu::get(); }, 1}));

/// The tolerance that docs/drawing.md states.
void expect_like_the_cpu(const Frame& frame, std::size_t outliers_in_1000 = 1) {
  const Image expected = CpuRenderer().render(frame).value();
  const Image found = SharedGpu::get().render(frame).value();
  ASSERT_EQ(found.size(), expected.size());
  std::size_t outliers = 0;
  for (std::size_t i = 0; i < found.pixels().size(); ++i) {
    if (difference(found.pixels()[i], expected.pixels()[i]) > 3) ++outliers;
  }
  EXPECT_LE(outliers, found.pixels().size() * outliers_in_1000 / 1000);
}

TEST(GpuRenderer, agrees_with_the_cpu_on_random_scenes) {
  const Atlas atlas = busy_atlas();
  Frame frame;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    paint_busy_scene(frame, atlas, seed);
    expect_like_the_cpu(frame);
  }
}

TEST(GpuRenderer, agrees_with_the_cpu_under_tilted_and_perspective_cameras) {
  const Atlas atlas = busy_atlas();
  Frame frame;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    paint_busy_scene(frame, atlas, seed, 0.12F * static_cast<float>(seed),
                     seed % 4 == 1 ? 0 : 1.3F);
    expect_like_the_cpu(frame, 1);
  }
}

TEST(GpuRenderer, agrees_with_the_cpu_on_more_sprites_than_one_draw_holds) {
  const Atlas atlas = busy_atlas();
  Frame frame;
  begin_in_pixels(frame, atlas, {400, 300});
  Workers(2).run([&] {
    const SpriteSlots slots = frame.sprites(40000);
    parallel_for(slots.size(), [&](std::size_t i) {
      Random random = hash_random(i);
      slots.set(i, {.image = i % 2 == 0 ? Name("left") : Name("arrow"),
                    .position = random.within({{}, {400, 300}}),
                    .size = {3, 3},
                    .z = random.unit()});
    });
    frame.finish();
    expect_like_the_cpu(frame);
  });
  EXPECT_EQ(SharedGpu::get().work().quads, 40000U);
  EXPECT_EQ(SharedGpu::get().work().draw_calls, 3U);
}

TEST(GpuRenderer, agrees_with_the_cpu_on_hundreds_of_layers_between_sprites) {
  const Atlas atlas = busy_atlas();
  const TileLayer layer(std::array{Sprite{.image = "veil", .size = {9, 13}}});
  Frame frame;
  begin_in_pixels(frame, atlas, {100, 100});
  for (int i = 0; i < 200; ++i) {
    const Vec2 place = to_vec2({i % 14 * 7, i / 14 * 7});
    frame.tiles(layer, {.offset = place});
    frame.sprite({"arrow", place, {5, 5}});
  }
  frame.finish();
  expect_like_the_cpu(frame);
}

TEST(GpuRenderer, runs_a_games_shader_with_each_sprites_parameters_in_depth_order) {
  const Shader mirror(shaders::mirror_frag);
  Atlas atlas;
  atlas.add("pair", pixel_art({"rg"}, {{'r', rgb(0xff0000)}, {'g', rgb(0x00ff00)}}));
  Frame frame;
  begin_in_pixels(frame, atlas, {6, 1});
  frame.rectangle({{3, 0}, {4, 1}}, colors::white, 1);
  frame.sprite({"pair", {1, 0.5F}, {2, 1}}, mirror, {0, 0, 0, 0, 0, 0, 0, 10});
  frame.sprite({"pair", {3, 0.5F}, {2, 1}}, mirror, {0, 0, 0, 0, 0, 0, 0, 20});
  frame.rectangle({{0, 0}, {6, 1}}, rgb(0x123456), -1);
  frame.overlay()
      .inset({{4, 0}, {2, 1}})
      .overlay()
      .sprite({.image = "pair", .position = {1, 0.5F}, .size = {2, 1}, .tint = rgb(0x33ffff)},
              mirror);
  frame.finish();
  const Image picture = SharedGpu::get().render(frame).value();
  const std::vector<Color> expected{rgb(0x00ff05), rgb(0xff000f), rgb(0x00ff32),
                                    colors::white, rgb(0x00ff00), rgb(0x330000)};
  EXPECT_EQ(std::vector(picture.pixels().begin(), picture.pixels().end()), expected);
}

TEST(GpuRenderer, uploads_only_what_changed_and_draws_only_chunks_in_sight) {
  Atlas atlas = busy_atlas();
  std::vector<Sprite> tiles;
  tiles.reserve(90000);
  for (int i = 0; i < 90000; ++i) tiles.push_back({"left", to_vec2({i % 300, i / 300})});
  const TileLayer layer(tiles);
  Frame frame;
  const auto work_at = [&](Vec2 center) {
    frame.begin(atlas, {64, 64});
    frame.set_camera({center, 10});
    frame.tiles(layer);
    frame.finish();
    SharedGpu::get().render(frame).value();
    return SharedGpu::get().work();
  };
  EXPECT_GT(work_at({20, 20}).uploaded_bytes, 90000 * sizeof(Quad));
  const GpuWork moved = work_at({150, 200});
  EXPECT_EQ(moved.uploaded_bytes, 4U);  // the palette's one entry
  EXPECT_GE(moved.quads, 11U * 11);
  EXPECT_LE(moved.quads, 11U * 64);

  atlas.add("new page", noise_image({1024, 1024}, 1));
  EXPECT_EQ(work_at({}).uploaded_bytes, 4 + 1024 * 1024 * 4 + atlas.regions().size() * 16);
  atlas.add("new page", noise_image({1024, 1024}, 1));
  EXPECT_EQ(work_at({}).uploaded_bytes, 4U);
  expect_like_the_cpu(frame);
}

TEST(GpuRenderer, refuses_a_picture_beyond_the_device_and_goes_on_working) {
  const Atlas atlas = busy_atlas();
  Frame frame;
  frame.begin(atlas, {Image::longest_side, 1});
  frame.finish();
  const Result<Image> picture = SharedGpu::get().render(frame);
  // Some devices can do it.
  EXPECT_TRUE(picture ? picture->size() == frame.size()
                      : picture.error().code == ErrorCode::too_large);
  paint_busy_scene(frame, atlas, 1);
  expect_like_the_cpu(frame);
}

TEST(GpuRendererDeathTest, says_what_to_install_when_there_is_no_driver) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto open_without_drivers = [] {
    setenv("VK_DRIVER_FILES", "/nonexistent.json", 1);
    setenv("VK_ICD_FILENAMES", "/nonexistent.json", 1);
    const auto renderer = GpuRenderer::open();
    if (!renderer && renderer.error().code == ErrorCode::unavailable)
      stop("{}", renderer.error().text());
  };
  EXPECT_EXIT(open_without_drivers(), ::testing::ExitedWithCode(1),
              "no Vulkan driver.*mesa-vulkan-drivers");
}

}  // namespace
}  // namespace orrery::testing
