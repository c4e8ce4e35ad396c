// The sky against geometry, the GPU against the CPU, and what both keep from frame to frame.
#include <orrery/frame/detail/environment.hpp>
#include <orrery/gpu/gpu_renderer.hpp>

#include "gpu/checked.hpp"
#include "outdoors.hpp"
#include "raster/scenes.hpp"

namespace orrery::outdoors_test {
namespace {

Sky black_sky() {
  return {.zenith = colors::black, .horizon = colors::black, .glow = colors::black};
}

Color seen_towards(const Studio& studio, const Image& picture, Vec3 way) {
  const Vec2 pixel = *studio.frame.project(studio.frame.camera().eye() + way * 50);
  return picture.at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
}

struct Vale : Studio {
  Vale() {
    Landscape land = hills({70, 60}, 5);
    land.palette = {{.image = 0, .foliage = 1},
                    {rgb(0x908070), 1},
                    {.color = rgb(0x3070c0), .liquid = true},
                    {.color = rgb(0xff5010), .liquid = true, .glow = 1}};
    land.images = std::make_shared<const GroundImages>(
        std::array{testing::noise_image({16, 16}, 1), testing::noise_image({5, 9}, 2)});
    for (float& height : land.heights) {
      land.kinds.push_back(height < -3 ? 2 : height > 7 ? 3 : height > 3 ? 1 : 0);
      height = greater(height, -3);
    }
    land.ways = {{2, 0.7F, {{0, 20}, {30, 33}, {69, 25}}}, {1, 0.5F, {{33, 0}, {36, 59}}}};
    relief = std::make_shared<const Relief>(land);
    atlas.add("hero", Image({16, 16}).disc({8, 6}, 6, colors::white));
  }

  void paint(int seed, Vec3 sun, float walked = 0) {
    Random random{static_cast<std::uint64_t>(seed)};
    const Vec2 middle{35, 30};
    const float angle = random.between(0, tau);
    begin(seed % 5 == 0   ? Camera{middle, 40}
          : seed % 5 == 1 ? Camera::isometric(middle, 40)
                          : Camera::looking_at(to_vec3(middle + direction(angle) * 30, 14),
                                               to_vec3(middle, 8), 1),
          {160, 100});
    frame.set_lighting({.sun = {.toward = sun, .strength = seed % 2 == 0 ? 1 : 0.2F}});
    frame.set_relief({relief, seed % 3 == 0 ? GroundStyle::painted : GroundStyle::textured, 3.5});
    if (seed % 4 == 3)
      frame.set_weathering({{0, 0, 0.3F, 1, 1, 1, 1, 1}, -3, 9, 0.7F, 1, rgb(0xd07020)});
    const Vec3 ahead = to_vec3(-direction(angle), 0.15F);
    if (seed % 7 != 0) {
      frame.set_sky({.vault = face,
                     .vault_tint = rgba(0xffffff30),
                     .sun = {ahead + Vec3{0.3F, 0.3F, 0}, 0.05F},
                     .moon = {ahead, 0.2F, colors::white, 1, face},
                     .stars = stars,
                     .starlight = 1,
                     .galaxy = {0, 1, 0},
                     .clouds = {0.4F, 60, 30},
                     .mist = {0.002F, 0.02F, -3, 3},
                     .night = 0.3F});
    }
    for (int i = 0; i < 12; ++i) {
      const Vec2 at = middle + random.in_disc(16);
      const Vec3 foot = to_vec3(at, relief->height(at));
      frame.mesh({"cube",
                  foot,
                  {},
                  {2, 2, 7},
                  colors::white.faded(i == 5 ? 0.5F : 1),
                  i % 4 != 3,
                  static_cast<Lit>(i % 7 % 3)});
      frame.mover_shadow(
          {foot + Vec3{3 + walked, 0, 0}, {2, 4}, i % 2 == 0 ? Name("hero") : Name()});
      if (i < 5 && seed % 2 == 1) frame.lamp({foot + Vec3{0, 3, 5}, rgb(0xffc080), 2, 16, true});
    }
    frame.finish();
  }

  std::shared_ptr<const Relief> relief;
  SharedPicture face = share_picture(testing::noise_image({8, 8}, 3));
  std::shared_ptr<const StarField> stars = std::make_shared<const StarField>(seeded_stars(1, 2000));
};

double share_unlike(const Image& one, const Image& other) {
  double unlike = 0;
  for (std::size_t i = 0; i < one.pixels().size(); ++i)
    unlike += testing::distance_between(one.pixels()[i], other.pixels()[i]) > 10 ? 1 : 0;
  return unlike / static_cast<double>(one.pixels().size());
}

}  // namespace

TEST(Sky, every_star_is_drawn_where_the_camera_projects_it_and_nothing_else_is) {
  Random random{9};
  Studio studio;
  for (int trial = 0; trial < 40; ++trial) {
    const Vec3 way = normalized(to_vec3(random.in_disc(1), random.between(0.3F, 1)));
    Sky sky = black_sky();
    sky.star_turn = Quat::around(normalized(random.within_bounds({{-1, -1, -1}, {1, 1, 1}})),
                                 random.between(0, tau));
    sky.stars =
        std::make_shared<const StarField>(std::array{SkyStar{inverse(sky.star_turn) * way, 1}});
    sky.starlight = 1;
    studio.begin(Camera::looking_at({}, way + Vec3{0.03F, 0.02F, 0}, 0.15F), {48, 48}).set_sky(sky);
    const Image picture = studio.picture();
    EXPECT_GT(seen_towards(studio, picture, way).g, 200);
    EXPECT_LT(std::ranges::count_if(picture.pixels(), [](Color pixel) { return pixel.g > 0; }), 22);
  }
}

TEST(Sky, the_moons_lit_share_is_that_of_its_phase_and_faces_the_sun) {
  Studio studio;
  const Vec3 moon = normalized(Vec3{0, 1, 1});
  for (const float apart : {0.9F, pi / 2, 2.3F}) {
    Sky sky = black_sky();
    sky.sun.toward = moon * cos(apart) + Vec3{1, 0, 0} * sin(apart);
    sky.moon = {moon, 0.08F};
    studio.begin(Camera::looking_at({}, moon, 0.1F)).set_sky(sky);
    const Image picture = studio.picture();
    const auto lit =
        std::ranges::count_if(picture.pixels(), [](Color pixel) { return pixel.g > 100; });
    EXPECT_NEAR(lit / (M_PI * 40 * 40), (1 - std::cos(apart)) / 2, 0.03);
    EXPECT_GT(picture.at(86, 50).g, picture.at(14, 50).g + 100);
  }
}

TEST(Sky, clouds_cover_and_shade_about_their_share_and_haze_follows_beers_law) {
  Studio studio;
  const auto plain = std::make_shared<const Relief>(landscape({2, 2}, [](Vec2) { return 0; }));
  const auto from_above = [&](const Sky& sky) {
    studio.begin(Camera::looking_at({0, 0, 800}, {}, 0.9F))
        .set_lighting(
            {.sun = {.toward = {0, 0, 1}}, .sky = colors::black, .ground = colors::black});
    studio.frame.set_relief({plain, GroundStyle::painted});
    studio.frame.set_sky(sky);
    return studio.picture();
  };
  const Color open = from_above(black_sky()).at(50, 50);
  for (const float cover : {0.25F, 0.5F, 0.8F}) {
    Sky sky = black_sky();
    sky.clouds = {cover, 900, 95};
    const Image picture = from_above(sky);
    EXPECT_NEAR(std::ranges::count_if(picture.pixels(),
                                      [&](Color pixel) { return pixel.g < open.g - 30; }) /
                    1e4,
                cover, 0.15);
  }
  Sky hazy = black_sky();
  hazy.mist.haze = 1.0F / 800;
  EXPECT_NEAR(to_linear(from_above(hazy).at(50, 50)).y / to_linear(open).y, std::exp(-1), 0.01);
}

TEST(OutdoorsOnTheGpu, look_as_on_the_cpu) {
  const auto gpu = GpuRenderer::open(testing::checked_options());
  if (!gpu) GTEST_SKIP() << gpu.error().text();
  Vale vale;
  CpuRenderer cpu;
  for (int seed = 0; seed < 12; ++seed) {
    vale.paint(seed, to_vec3(direction(static_cast<float>(seed)), 0.5F));
    EXPECT_LT(share_unlike((*gpu)->render(vale.frame).value(), cpu.render(vale.frame).value()),
              0.02)
        << seed;
  }
}

TEST(OutdoorsOnTheGpu, shadows_are_kept_while_only_movers_move_and_refreshed_with_the_sun) {
  const auto gpu = GpuRenderer::open(testing::checked_options());
  if (!gpu) GTEST_SKIP() << gpu.error().text();
  Vale vale;
  CpuRenderer cpu;
  const auto work_for = [&](Vec3 sun, float walked) {
    vale.paint(3, sun, walked);
    const Image picture = (*gpu)->render(vale.frame).value();
    // What is kept never shows.
    EXPECT_EQ(cpu.render(vale.frame).value(), CpuRenderer().render(vale.frame).value());
    EXPECT_LT(share_unlike(picture, cpu.render(vale.frame).value()), 0.02);
    return std::pair((*gpu)->work(), vale.frame.mesh_list().environment().shade().identity);
  };
  const auto [first, first_shade] = work_for({0.6F, 0, 0.8F}, 0);
  const auto [kept, kept_shade] = work_for({0.6001F, 0, 0.8F}, 2);
  const auto [moved, moved_shade] = work_for({0, 0.8F, 0.6F}, 2);
  EXPECT_EQ(kept_shade, first_shade);
  EXPECT_NE(moved_shade, first_shade);
  EXPECT_LT(kept.triangles, moved.triangles);   // no sun's map
  EXPECT_LT(moved.triangles, first.triangles);  // no lamps' maps
  EXPECT_LT(kept.uploaded_bytes, moved.uploaded_bytes);
}

}  // namespace orrery::outdoors_test
