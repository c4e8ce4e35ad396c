#include <orrery/core/jobs.hpp>
#include <orrery/core/simd.hpp>
#include <orrery/gpu/gpu_renderer.hpp>

#include "gpu/checked.hpp"
#include "pixels.hpp"

namespace orrery::pixels_test {

PosedPainting mobile_for(const Projection& projection) {
  return {projection, {{-4, -1, -1}, {4, 5, 1}}, [](Easel& easel) {
            easel.part().cone({}, 0.5F, {0, 3, 0}, 0.2F,
                              Brush::shaded({rgb(0x806040), rgb(0xc0a070)}));
            const Pen beam = easel.part(0, {0, 3, 0});
            beam.stroke({-3, 3, 0}, 0.3F, {3, 3, 0}, 0.2F, rgb(0x4080c0));
            const Pen weight = easel.part(1, {3, 3, 0});
            weight.line({3, 3, 0}, {3.4F, 1.5F, 0}, grey);
            weight.glowing(3).ball({3.4F, 1.5F, 0}, 0.5F, rgb(0xff8040));
          }};
}

void paint_everything(PixelLayer& layer, const PosedPainting& mobile, float phase) {
  const Image slide = pixel_art({"rg", "gr"}, {{'r', red}, {'g', green}});
  const Pen pen = layer.pen();
  pen.finished(PixelFinish::paved)
      .floor({{-20, -4}, {3, 12}}, 0, Brush::dithered(grey, rgb(0x909090)));
  pen.finished(PixelFinish::mirror).floor({{3, -4}, {20, 12}}, 0, rgb(0x203040));
  pen.box({{-7, 0, -4}, {-3, 3, -1}}, rgb(0xb07c60));
  pen.glowing(4).text("Hi", {-6, 1, -0.9F}, rgb(0x40c0ff));
  pen.box({{-1, 0, 2}, {0.5F, 1.5F, 2.1F}}, rgba(0x80c0ff60));
  layer.sky_pen().rectangle({{20, 10}, {9, 9}}, 1010, colors::white);
  for (int i = 0; i < 3; ++i) {
    const auto rank = static_cast<float>(i);
    layer.draw(mobile,
               {{rank * 4 - 2, 0, rank - 1}, i == 1, i == 2 ? rgb(0xff80ff) : colors::white},
               std::array{PartPose{.angle = 0.03F}, PartPose{.angle = phase * rank},
                          PartPose{.upright = true}});
  }
  layer.lighting = {
      .sun = {{-1, 1, 1}, rgb(0xffe0c0), 0.2F}, .sky = rgb(0x405070), .ground = rgb(0x202030)};
  layer.sky = {.horizon_row = 50,
               .glow = rgb(0x604020),
               .glow_center = {100, 30},
               .clouds = 0.6F,
               .cloud_drift = -77};
  layer.weather = {.snow = 0.1F,
                   .wetness = 0.9F,
                   .ripples = 1,
                   .mist_from = 1,
                   .mist_depth = 60,
                   .seconds = 0.3};
  layer.roof({{{-7, -1}, {-3, 1}}, 3});
  layer.roof({{{0, 0}, {6, 5}}, 4, 0.6F, true});
  layer.lamp({{1, 4.5F, 1}, rgb(0xffd090), 2, 9, true}, {.shade = degrees(120), .halo = 0.2F});
  layer.lamp({{-4, 4, 4}, colors::white, 2, 9, true}, {.cone = degrees(70), .pattern = &slide});
  layer.shimmer({{5, 3, 2}, {3, 4}});
}

TEST(PixelLayer, rounds_its_zoom_down_if_it_is_to_show_all) {
  Scenery scene;
  const auto zoom = [&](int rows, bool shows_all) {
    return scene.begin({.height = 12}, {160, rows})
        .begin_pixels({.pixels_per_metre = 10, .shows_all = shows_all})
        .zoom();
  };
  EXPECT_EQ(zoom(359, false), 3);
  EXPECT_EQ(zoom(359, true), 2);
  EXPECT_EQ(zoom(360, true), 3);
  EXPECT_EQ(zoom(50, true), 1);
}

TEST(PixelLayer, zooms_by_whole_numbers_and_pans_by_pixels_of_the_screen) {
  std::optional<int> before;
  for (int step = -5; step < 5; ++step) {
    Scenery scene;
    PixelLayer& layer = scene.begin({{static_cast<float>(step) / 30, 0}, 4.3F}, {160, 120})
                            .begin_pixels(plain_style);
    layer.pen().put({}, 0, red);
    layer.sky_pen().put({4, 4}, 950, green);
    EXPECT_EQ(layer.zoom(), 3);
    EXPECT_FLOAT_EQ(scene.frame.camera().height, 4);
    EXPECT_TRUE(is_near(to_vec3(layer.to_screen({1, 1, 0})), to_vec3(scene.frame.to_screen({1, 1})),
                        1e-3F));
    const Image picture = scene.picture();
    EXPECT_EQ(count_of(picture, red), 9);
    EXPECT_EQ(picture.at(12, 12), green);
    EXPECT_EQ(picture.at(14, 14), green);
    const auto first =
        static_cast<int>(std::ranges::find(picture.pixels(), red) - picture.pixels().begin());
    EXPECT_EQ(first, before.value_or(first + 1) - 1);
    before = first;
  }
}

TEST(PixelLayer, misuse_stops_with_the_fix) {
  Scenery scene;
  EXPECT_STOPS(scene.begin().pixels(), "pixel_layer_painter");
  EXPECT_STOPS((scene.layer(), scene.frame.begin_pixels({})), "twice");
  EXPECT_STOPS(scene.layer().lamp({}, {.cone = 4}), "under pi");
}

TEST(PixelLayer, the_picture_is_the_same_at_any_vector_width_and_on_any_threads) {
  Scenery scene;
  PixelLayer& layer =
      scene.begin({{0.2F, 1}, 12}, {157, 120}).begin_pixels({.pixels_per_metre = 10});
  paint_everything(layer, mobile_for(layer.projection()), 0.4F);
  const Image wide = scene.picture();
  set_simd(Simd::none);
  Workers(3).run([&] { EXPECT_EQ(CpuRenderer().render(scene.frame).value(), wide); });
  set_simd(Simd::native);
}

class PixelsOnTheGpu : public ::testing::Test {
 protected:
  static void SetUpTestSuite() { gpu = GpuRenderer::open(testing::checked_options()).value(); }
  static void TearDownTestSuite() { gpu.reset(); }

  /// The CPU's, from which the GPU's may differ in that many pixels.
  Image agreed(int most = 0) {
    Image reference = scene.picture();
    EXPECT_LE(differences(gpu->render(scene.frame).value(), reference, 1), most);
    return reference;
  }

  static inline std::unique_ptr<GpuRenderer> gpu;
  Scenery scene;
};

TEST_F(PixelsOnTheGpu, the_picture_is_the_cpus_under_any_camera_and_in_an_inset) {
  for (const Camera& camera : {Camera{{0.23F, 1.1F}, 12},
                               Camera::looking_at({3, 5, 14}, {0, 1, 0}, degrees(45), {0, 1, 0})}) {
    PixelLayer& layer = scene.begin(camera, {315, 240}).begin_pixels({.pixels_per_metre = 10});
    const PosedPainting mobile = mobile_for(layer.projection());
    paint_everything(layer, mobile, 1.1F);
    Frame& inset = scene.frame.overlay().inset({{250, -20}, {101, 80}});
    inset.set_camera({{0, 1}, 8});
    inset.begin_pixels({.pixels_per_metre = 10}).draw(mobile, {});
    inset.pixels().pen().disc({-2, 1, 0}, 1, red.faded(0.5F));
    const Image picture = agreed(4 * 4);
    std::set<std::uint32_t> colors;
    for (const Color color : picture.pixels()) colors.insert(std::bit_cast<std::uint32_t>(color));
    EXPECT_GT(colors.size(), 1000U);
  }
}

TEST_F(PixelsOnTheGpu, the_layer_and_the_frames_sprites_and_meshes_hide_each_other_by_depth) {
  for (const bool with_mesh : {false, true}) {
    PixelLayer& layer = scene.layer({.pixels_per_metre = 10, .slant = {}});
    layer.pen().quad({-8, -4, -8}, {8, -4, 8}, {8, 4, 8}, {-8, 4, -8}, red);
    scene.frame.rectangle({{-8, 1}, {8, 5}}, green, 2);
    scene.frame.set_lighting({.smooth_edges = false});
    if (with_mesh)
      scene.frame.mesh({.mesh = "cube",
                        .position = {0, -3, -3.5F},
                        .scale = {16, 4, 1},
                        .tint = blue,
                        .lit = Lit::glowing});
    scene.shown = agreed();
    EXPECT_EQ(scene.at({1.8F, 2, 0}), green);
    EXPECT_EQ(scene.at({2.2F, 2, 0}), red);
    EXPECT_EQ(scene.at({6, 4.5F, 0}), green);
    EXPECT_EQ(scene.at({-2.8F, -2, 0}), red);
    EXPECT_EQ(scene.at({-3.2F, -2, 0}), with_mesh ? blue : red);
  }
}

TEST_F(PixelsOnTheGpu, only_dirty_rows_and_the_poses_travel) {
  const PosedPainting big(Projection::oblique(10, {0, 0.5F}), {{-5, -5, 0}, {5, 5, 0}},
                          [](Easel& easel) { easel.part().disc({}, 5, green); });
  const auto sent = [&](float angle, int rows) {
    PixelLayer& layer = scene.layer();
    layer.pen().rectangle({{-80, -60}, {160, 120}}, 3, blue);
    for (int row = 0; row < rows; ++row) layer.pen().put({70, row * 9 - 30}, 1, red);
    layer.draw(big, {}, std::array{PartPose{.angle = angle}});
    agreed();
    return gpu->work().uploaded_bytes;
  };
  EXPECT_GT(sent(0, 0), 160 * 120 * 8 + 7800 * 16U);
  const std::size_t steady = sent(0.5F, 0);
  EXPECT_LT(steady, 5000U);
  EXPECT_EQ(sent(1, 3), steady + 3 * 160 * 8);
  EXPECT_EQ(sent(1, 1), steady + 2 * 160 * 8);
}

TEST_F(PixelsOnTheGpu, paintings_that_come_and_go_never_show_each_others_pixels) {
  // Together they overflow the room for them.
  const Projection projection = Projection::oblique(10, {0, 0.5F});
  const PosedPainting lasting = mobile_for(projection);
  for (int round = 0; round < 8; ++round) {
    const Color color = hsv(static_cast<float>(round) / 8, 1, 1);
    PixelLayer& layer = scene.layer();
    layer.draw(
        {projection,
         {{-12, -12, -9}, {12, 12, 0}},
         [&](Easel& easel) { easel.part().rectangle({{-120, -120}, {240, 240}}, 5, color); }},
        {});
    if (round % 3 != 1) layer.draw(lasting, {});
    EXPECT_EQ(agreed().at(1, 118), color);
    if (round == 6) gpu->forget_unused();
  }
}

TEST_F(PixelsOnTheGpu, a_brightly_lit_pane_before_nothing_is_no_brighter_than_it_is_opaque) {
  PixelLayer& layer = scene.layer();
  layer.pen().rectangle({{-20, -20}, {40, 40}}, 0, rgba(0xffffff60));
  layer.lamp({.position = {0, 0, 1}, .strength = 6, .range = 9});
  EXPECT_TRUE(looks_like(agreed().at(80, 60), rgb(0x606060)));
}

}  // namespace orrery::pixels_test
