// Meshes on the CPU renderer against formulas, and on the GPU against the CPU.
#include <orrery/core/simd.hpp>
#include <orrery/gpu/gpu_renderer.hpp>

#include "gpu/checked.hpp"
#include "models.hpp"
#include "raster/scenes.hpp"
#include "support/stops.hpp"

namespace orrery::testing {
namespace {

/// Only what is added to it lights anything.
constexpr Lighting darkness{
    .sun = {.color = colors::white, .strength = 0}, .sky = colors::black, .ground = colors::black};
constexpr Vec3 floor_size{20, 20, 1};

std::uint8_t srgb_byte(double light) {
  return static_cast<std::uint8_t>(std::lround(255 * (1.055 * std::pow(light, 1 / 2.4) - 0.055)));
}

void add_test_meshes(Studio& studio) {
  const Image noise = noise_image({16, 16}, 4, false);
  const Image bumps = Image({8, 8}, rgb(0x8080ff)).rectangle({{}, {4, 8}}, rgb(0xc860e0));
  studio.add_plane("mapped",
                   {.metallic = 0.6F,
                    .glow = {0.2F, 0.1F, 0},
                    .two_sided = true,
                    .maps = {{{0}, {0, MapEdge::mirror}, {1}, {0}, {0}}}},
                   {noise, bumps});
  studio.add_plane("leaf", {.alpha = AlphaMode::mask, .two_sided = true, .maps = {{{0}}}},
                   {Image({32, 32}).disc({16, 16}, 13, rgb(0x40c040))});
  studio.add_plane(
      "glass",
      {.color = rgba(0x80c0ff80), .roughness = 0.3F, .alpha = AlphaMode::blend, .two_sided = true});
  Assets assets(source_path("examples/sprout/assets"));
  load_meshes(assets, studio.atlas.meshes()).value();
  Mesh swelling = Mesh::sphere(6);
  swelling.rig = {.nodes = {{}}, .joints = {{}}, .weights = {0.3F, 0.6F}};
  for (const Vertex& vertex : swelling.vertices) {
    swelling.rig.influences.push_back(
        {.first_morph = static_cast<std::uint32_t>(swelling.rig.morphs.size()), .morphs = 2});
    swelling.rig.morphs.insert(swelling.rig.morphs.end(),
                               {{vertex.position}, {{0, 0, vertex.position.x}}});
  }
  studio.atlas.meshes().add("swelling", swelling);
}

void paint_clutter(Frame& frame, std::uint64_t seed) {
  Random random{seed};
  const Vec3 eye = to_vec3(random.direction() * 7, random.between(1.5F, 7));
  frame.set_camera(seed % 4 == 0   ? Camera{.height = 9}
                   : seed % 4 == 1 ? Camera::isometric({}, 9)
                                   : Camera::looking_at(eye, {}, 1));
  frame.set_background(rgb(0x405060));
  frame.set_lighting(
      {.sun = {.toward = to_vec3(random.direction(), 1.2F), .shadows = seed % 5 != 0},
       .haze_from = 8,
       .haze_to = 30});
  frame.mesh({.mesh = "plane", .scale = {60, 60, 1}});
  frame.rectangle({{-2, -2}, {2, 1}}, rgba(0xff800080));
  frame.sprite({.position = {1, 1},
                .size = {1, 2},
                .pivot = pivots::bottom,
                .tint = rgb(0x2040ff),
                .z = 0.5F,
                .upright = true});
  constexpr std::array<Name, 8> names{"cube",  "sphere", "mapped",   "leaf",
                                      "glass", "sprout", "swelling", Name()};
  for (std::size_t i = 0; i < 24; ++i) {
    MeshDraw draw{names[i % names.size()], random.within_bounds({{-4, -4, 0.4F}, {4, 4, 2}})};
    const Vec3 axis = random.within_bounds({{-1, -1, -1}, {1, 1, 1}});
    draw.rotation = Quat::around(axis, random.between(0, tau));
    draw.scale = random.within_bounds({{0.7F, 0.7F, 0.7F}, {1.8F, 1.8F, 1.8F}}) *
                 (i % 3 == 0 ? -1.0F : 1.0F);
    draw.tint = hsv(random.unit(), 0.4F, 1).faded(i % 7 == 0 ? 0.6F : 1);
    frame.mesh(draw, draw.mesh == Name("sprout") && i > 8 ? MeshPose{{"walk", random.unit()}}
                                                          : MeshPose{});
    if (i % 6 == 0) frame.lamp({draw.position + Vec3{0, 0, 1.5F}, draw.tint});
  }
}

}  // namespace

TEST(Meshes, a_rough_surface_is_lit_by_the_cosine_of_the_suns_angle) {
  Studio studio;
  studio.add_plane("floor", {.color = rgb(0xbcbcbc), .roughness = 1});  // it gives back 0.503
  for (const float angle : {0.F, 0.5F, 1.0F}) {
    Lighting light = darkness;
    light.sun = {.toward = {sin(angle), 0, cos(angle)}, .color = colors::white};
    studio.begin().set_lighting(light);
    studio.frame.mesh({.mesh = "floor", .scale = floor_size});
    // At that roughness the highlight is 0.04 * 0.5 / (cosine + 1), times the cosine.
    const double cosine = std::cos(angle);
    EXPECT_NEAR(studio.picture().at(30, 60).g, srgb_byte((0.503 + 0.02 / (cosine + 1)) * cosine),
                1);
  }
}

TEST(Meshes, a_shadow_lies_where_the_suns_rays_say_even_if_its_caster_is_out_of_sight) {
  Studio studio;
  for (const float height : {3.F, 30.F}) {
    Lighting light = darkness;
    light.sun = {.toward = {1, 0, 1}};
    studio.begin().set_lighting(light);
    studio.frame.mesh({.mesh = "plane", .scale = floor_size});
    studio.frame.mesh({.mesh = "plane", .position = {height - 2, 1, height}, .scale = {2, 2, 1}});
    const Image picture = studio.picture();
    for (const Int2 inside : {Int2{21, 31}, {38, 48}})
      EXPECT_TRUE(looks_like(picture.at(inside.x, inside.y), colors::black));
    for (const Int2 outside : {Int2{18, 40}, {41, 40}, {30, 28}, {30, 51}})
      EXPECT_TRUE(picture.at(outside.x, outside.y) == picture.at(90, 90));
    EXPECT_GT(picture.at(90, 90).r, 200);
  }
}

TEST(Meshes, a_lamp_fades_to_nothing_at_its_range) {
  Studio studio;
  studio.add_plane("floor", {.color = rgb(0xbcbcbc), .roughness = 1});
  studio.begin().set_lighting(darkness);
  studio.frame.mesh({.mesh = "floor", .scale = floor_size});
  studio.frame.lamp({.position = {0.05F, -0.05F, 3}, .color = rgb(0xff0000), .range = 5});
  const Image picture = studio.picture();
  EXPECT_TRUE(looks_like(picture.at(50, 50), {srgb_byte(0.513 * 0.64 * 0.64), 0, 0}));
  EXPECT_GT(picture.at(85, 50).r, 0);
  EXPECT_TRUE(picture.at(91, 50) == colors::black);
}

TEST(Meshes, the_nearest_hides_the_rest_sprites_too_and_the_translucent_blend_from_the_back) {
  Studio studio;
  studio.add_plane("paint", {.unlit = true});
  Frame& frame = studio.begin();
  frame.mesh({"paint", {0, 0, 3}, {}, {1, 1, 1}, rgba(0x0000ff80)});
  frame.mesh({"paint", {0, 0, 2}, {}, {2, 2, 1}, rgba(0x00ff0080)});
  frame.mesh({"paint", {0, 0, 1}, {}, {4, 4, 1}, rgb(0xff0000)});
  frame.mesh({"paint", {0, 0, 0}, {}, {6, 6, 1}, colors::white});
  frame.mesh({"paint", {0, 0, 9}, Quat::around({1, 0, 0}, pi), {9, 9, 1}});  // seen from behind
  frame.rectangle({{-5, -1.8F}, {5, -1.4F}}, rgb(0xffff00), 0.5F);
  const Image picture = studio.picture();
  EXPECT_TRUE(looks_like(picture.at(50, 50), {63, 64, 128}));
  EXPECT_TRUE(looks_like(picture.at(57, 50), {127, 128, 0}));
  EXPECT_TRUE(picture.at(50, 66) == rgb(0xff0000));
  EXPECT_TRUE(picture.at(75, 66) == rgb(0xffff00));
  EXPECT_TRUE(picture.at(75, 50) == colors::white);
  EXPECT_TRUE(picture.at(95, 50) == colors::black);
}

TEST(Meshes, no_sample_falls_between_two_triangles_or_is_covered_by_both) {
  Studio studio;
  Mesh ball = Mesh::sphere(24);
  ball.parts[0].surface = {
      .color = rgba(0xffffff80), .alpha = AlphaMode::blend, .two_sided = true, .unlit = true};
  studio.atlas.meshes().add("ball", ball);
  // From inside, where triangles also pass behind the eye.
  studio.begin(Camera::looking_at({0.3F, 0.2F, 1}, {2, 1, 1.5F}, 2), {200, 150})
      .mesh({.mesh = "ball", .scale = {9, 9, 9}});
  EXPECT_TRUE(studio.picture() == Image({200, 150}, rgb(0x808080)));
}

TEST(Meshes, a_map_lies_the_right_way_up_is_averaged_when_small_and_cuts_holes_in_shadows) {
  Studio studio;
  Image checks({64, 64}, colors::black);
  for (int i = 0; i < 64 * 64; ++i)
    checks.pixels()[i] = (i + i / 64) % 2 == 0 ? colors::white : colors::black;
  studio.add_plane("checks", {.unlit = true, .maps = {{{0}}}}, {checks});
  studio.add_plane(
      "corner",
      {.alpha = AlphaMode::mask, .unlit = true, .maps = {{{.image = 0, .smooth = false}}}},
      {Image({2, 2}).rectangle({{}, {1, 1}}, rgb(0xff0000))});
  Frame& frame = studio.begin();
  frame.set_lighting({.sun = {.toward = {0, 1, 1}}});
  frame.mesh({.mesh = "plane", .scale = floor_size});
  frame.mesh({.mesh = "checks", .position = {4, 4, 0.1F}});
  frame.mesh({.mesh = "corner", .position = {0, 2, 4}, .scale = {4, 4, 1}});
  const Image picture = studio.picture();
  EXPECT_TRUE(looks_like(picture.at(90, 10), rgb(0xbcbcbc), 9));  // half the light, and not 0x80
  EXPECT_TRUE(picture.at(40, 20) == rgb(0xff0000));
  EXPECT_TRUE(picture.at(60, 20) == picture.at(5, 95));
  EXPECT_LT(picture.at(40, 60).r + 50, picture.at(60, 60).r);
}

TEST(Meshes, those_of_one_mesh_share_a_batch_and_what_cannot_matter_is_culled) {
  Studio studio;
  Frame& frame = studio.begin();
  frame.set_lighting({.sun = {.shadows = false}});
  const MeshSlots slots = frame.meshes(10'001);
  for (int i = 0; i < 10'000; ++i)
    slots.set(i, {i % 2 == 0 ? Name("cube") : Name("plane"),
                  to_vec3(to_vec2({i % 100 - 50, i / 100 - 50}))});
  frame.mesh({"cube", {std::nanf(""), 0, 0}});
  frame.finish();
  EXPECT_EQ(frame.mesh_list().batches().size(), 2U);
  EXPECT_EQ(frame.mesh_list().size(), 11U * 11);
  EXPECT_STOPS(slots.set(0, {}), "after its Frame was finished");
  EXPECT_STOPS(studio.atlas.meshes().add("bad", Mesh{.indices = {0, 1, 2}}),
               "an index is past the last vertex");
}

TEST(Meshes, an_unknown_one_is_magenta_and_is_reported_once_with_the_nearest_name) {
  Studio studio;
  ::testing::internal::CaptureStderr();
  for (int frame = 0; frame < 2; ++frame) {
    studio.begin().mesh({.mesh = "spehre", .tint = colors::black});
    EXPECT_TRUE(studio.picture().at(50, 50) == colors::magenta);
  }
  const std::string said = ::testing::internal::GetCapturedStderr();
  EXPECT_TRUE(contains(said, R"(unknown mesh "spehre". Did you mean "sphere"?)"));
  EXPECT_EQ(std::ranges::count(said, '\n'), 1);
}

TEST(Meshes, the_cpu_gives_the_same_pixels_on_any_threads_and_in_any_number_of_waves) {
  Studio studio;
  add_test_meshes(studio);
  paint_clutter(studio.begin({}, {160, 90}), 2);
  const Image alone = studio.picture();
  Workers(3).run([&] {
    paint_clutter(studio.begin({}, {160, 90}), 2);
    for (int i = 0; i < 600; ++i) studio.frame.mesh({"sphere", {0, 0, -1}});  // under the floor
    EXPECT_TRUE(studio.picture() == alone);
  });
}

TEST(Meshes, the_gpu_draws_what_the_cpu_does_also_in_insets) {
  Studio studio;
  add_test_meshes(studio);
  const auto gpu = GpuRenderer::open(checked_options()).value();
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    paint_clutter(studio.begin({}, {320, 200}), seed);
    if (seed % 2 == 0)
      paint_clutter(studio.frame.overlay().inset({{-20, 100}, {150, 120}}), seed + 11);
    if (seed % 3 == 0)
      studio.frame.overlay()
          .inset({{250, 10}, {40, 40}})
          .rectangle({{-9, -9}, {9, 9}}, colors::white, -5);
    const Image expected = studio.picture();
    const Image drawn = gpu->render(studio.frame).value();
    std::size_t unlike = 0;
    for (std::size_t i = 0; i < drawn.pixels().size(); ++i)
      unlike += distance_between(drawn.pixels()[i], expected.pixels()[i]) > 8 ? 1 : 0;
    EXPECT_LT(unlike, drawn.pixels().size() / 100) << "seed " << seed;
  }
  std::ignore = gpu->render(studio.frame).value();
  EXPECT_LT(gpu->work().uploaded_bytes, 10'000U);  // the meshes stay there
}

TEST(Meshes, the_gpu_draws_each_of_a_crowd_and_its_shadow_whatever_their_number) {
  Studio studio;
  const auto gpu = GpuRenderer::open(checked_options()).value();
  for (const int count : {63, 64, 65, 150}) {
    Frame& frame = studio.begin({}, {320, 200});
    frame.set_lighting({.smooth_edges = count != 65});
    frame.mesh({.mesh = "plane", .scale = {99, 99, 1}});
    for (int i = 0; i < count; ++i) {
      const Vec2 place = to_vec2({i % 15 - 7, i / 15 - 4}) * 0.5F;
      frame.mesh({.mesh = "cube",
                  .position = to_vec3(place, 0.2F),
                  .scale = {0.25F, 0.25F, 0.25F},
                  .tint = hsv(static_cast<float>(i % 7) / 7, 1, 1)});
    }
    const Image expected = studio.picture();
    const Image drawn = gpu->render(studio.frame).value();
    std::size_t unlike = 0;
    for (std::size_t i = 0; i < drawn.pixels().size(); ++i)
      unlike += distance_between(drawn.pixels()[i], expected.pixels()[i]) > 50 ? 1 : 0;
    EXPECT_LT(unlike, 20U) << count;
  }
}

TEST(Meshes, a_thousand_that_share_blocks_of_the_gpus_memory_each_keep_their_own_look) {
  Studio studio;
  const auto gpu = GpuRenderer::open(checked_options()).value();
  const auto color_of = [](int i) { return rgb(0x102030 + 0x0b1d47 * (i % 17)); };
  constexpr int side = 34;
  for (int i = 0; i < side * side; ++i)
    studio.add_plane(std::to_string(i), {.maps = {{{0}}}}, {Image({2 + i % 3, 2}, color_of(i))});
  Frame& frame = studio.begin({.height = side}, {2 * side, 2 * side});
  frame.set_lighting({.sun = {.strength = 0}, .sky = colors::white, .smooth_edges = false});
  for (int i = 0; i < side * side; ++i) {
    const Vec2 place = to_vec2({i % side, i / side}) - Vec2{side - 1, side - 1} / 2;
    frame.mesh({.mesh = std::to_string(i), .position = to_vec3(place)});
  }
  const Image expected = studio.picture();
  const Image drawn = gpu->render(studio.frame).value();
  EXPECT_GT(distance_between(drawn.at(0, 0), drawn.at(2, 0)), 20);
  for (std::size_t i = 0; i < drawn.pixels().size(); ++i)
    ASSERT_TRUE(looks_like(drawn.pixels()[i], expected.pixels()[i], 8)) << i;
}

}  // namespace orrery::testing
