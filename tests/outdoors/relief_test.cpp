// A Relief by itself: its heights, rays, levels of detail and shadow.
#include <orrery/frame/detail/environment.hpp>

#include "outdoors.hpp"
#include "support/stops.hpp"

namespace orrery::outdoors_test {

TEST(Relief, a_ray_meets_a_slope_where_the_formula_says_and_misses_the_sky) {
  const Relief relief(landscape({64, 64}, [](Vec2 at) { return at.x / 2; }));
  EXPECT_TRUE(
      is_near(*relief.hit({{0, 9, 30}, normalized(Vec3{1, 0, -1})}, 1000), {20, 9, 10}, 1e-3F));
  EXPECT_TRUE(is_near(*relief.hit({{0, 9, 4}, {1, 0, 0}}, 1000), {8, 9, 4}, 1e-3F));
  EXPECT_TRUE(is_near(*relief.hit({{7, 7, 99}, {0, 0, -1}}, 1000), {7, 7, 3.5F}, 1e-3F));
  EXPECT_FALSE(relief.hit({{0, 9, 30}, normalized(Vec3{1, 0, 1})}, 1000));
  EXPECT_FLOAT_EQ(relief.height({-11, 5}), relief.height({10, 5}));
}

TEST(Relief, no_background_shows_through_between_its_levels_of_detail) {
  const auto relief = std::make_shared<const Relief>(hills({300, 200}, 1));
  Studio studio;
  Random random{2};
  for (int trial = 0; trial < 6; ++trial) {
    const Camera camera{random.within({{}, {300, 200}}),
                        70,
                        random.between(0, tau),
                        degrees(58),
                        degrees(40),
                        0,
                        0,
                        3000};
    studio.begin(camera, {200, 120}).set_background(colors::magenta);
    studio.frame.set_relief({relief, GroundStyle::painted, 0, 30});
    const Image picture = studio.picture();
    EXPECT_EQ(
        std::ranges::count_if(picture.pixels(), [](Color pixel) { return pixel.r > pixel.g + 40; }),
        0);
    std::set<float> steps;
    for (const ReliefPatch& patch : studio.frame.mesh_list().environment().patches())
      steps.insert(patch.step);
    EXPECT_GE(steps.size(), 2U);
  }
}

TEST(Relief, a_hundred_times_the_nodes_take_about_as_many_patches) {
  Studio studio;
  const auto patches_for = [&](int side) {
    Landscape land = landscape({side, side}, [](Vec2 at) { return at.x * 1e-3F; });
    land.spacing = 1000.0F / static_cast<float>(side);
    studio.begin({{500, 500}, 900, 0, degrees(40), degrees(50)}, {320, 180})
        .set_relief({std::make_shared<const Relief>(land)});
    studio.frame.finish();
    return studio.frame.mesh_list().environment().patches().size();
  };
  EXPECT_LT(patches_for(1000), 3 * patches_for(100));
}

TEST(Relief, its_shadow_is_where_rays_to_the_sun_meet_the_land) {
  const auto relief = std::make_shared<const Relief>(hills({90, 70}, 3));
  detail::ReliefShade shade;
  for (int eighth = 0; eighth < 8; ++eighth) {
    const Vec3 sun =
        normalized(to_vec3(direction(0.3F + static_cast<float>(eighth) * tau / 8), 0.35F));
    shade.update(relief, sun);
    int wrong = 0;
    int dark = 0;
    for (int node = 0; node < 90 * 70; node += 3) {
      const Vec2 at = to_vec2({node % 90, node / 90});
      const auto hit =
          relief->hit({to_vec3(at, relief->height(at) + 0.01F) + sun * 0.7F, sun}, 200);
      const bool in_shade =
          (hit && relief->bounds().xy().contains(hit->xy())) ||
          relief->height(at + sun.xy() * 0.7F) > relief->height(at) + sun.z * 0.7F;
      dark += in_shade ? 1 : 0;
      wrong +=
          in_shade != (shade.depths[node % 90 * shade.strides.x + node / 90 * shade.strides.y] > 0)
              ? 1
              : 0;
    }
    EXPECT_GT(dark, 300);
    EXPECT_LT(wrong, 2100 * 7 / 100) << eighth;
  }
}

TEST(Relief, a_cliffs_shadow_is_as_long_as_the_suns_height_says_and_falls_on_meshes) {
  Landscape land = landscape({100, 100}, [](Vec2 at) { return at.x > 69 ? 10.0F : 0; });
  const auto relief = std::make_shared<const Relief>(land);
  Studio studio;
  studio.begin({{49.5F, 49.5F}, 100})
      .set_lighting({.sun = {.toward = {3, 0, 1}}, .sky = colors::black, .ground = colors::black});
  studio.frame.set_relief({relief});
  studio.frame.mesh({.mesh = "plane", .position = {60, 80, 3}, .scale = {6, 6, 1}});
  studio.frame.mesh({.mesh = "plane", .position = {60, 20, 9}, .scale = {6, 6, 1}});
  const Image picture = studio.picture();
  for (const int x : {42, 66}) EXPECT_TRUE(looks_like(picture.at(x, 50), colors::black));
  for (const int x : {38, 80}) EXPECT_GT(picture.at(x, 50).g, 80);
  EXPECT_LT(picture.at(60, 20).g, 5);
  EXPECT_GT(picture.at(60, 80).g, 80);
}

TEST(Relief, painted_light_comes_in_a_few_bands_and_textured_ground_shows_its_image) {
  Landscape land = landscape({100, 20}, [](Vec2 at) { return -(at.x - 50) * (at.x - 50) / 50; });
  land.images = std::make_shared<const GroundImages>(std::array{Image({8, 8}, rgb(0xff2020))});
  land.palette[0].image = 0;
  const auto relief = std::make_shared<const Relief>(land);
  Studio studio;
  const auto row_in = [&](GroundStyle style) {
    studio.begin({{49.5F, 10}, 1}, {400, 4})
        .set_lighting(
            {.sun = {.toward = {1, 0, 1}}, .sky = colors::black, .ground = colors::black});
    studio.frame.set_relief({relief, style});
    return studio.picture();
  };
  std::map<int, int> counts;
  const Image painted = row_in(GroundStyle::painted);
  for (int x = 0; x < 400; ++x) ++counts[painted.at(x, 2).g];
  int in_bands = 0;
  for (const auto& [green, count] : counts) in_bands += count > 8 ? count : 0;
  EXPECT_GT(in_bands, 340);
  const Color textured = row_in(GroundStyle::textured).at(300, 2);
  EXPECT_GT(textured.r, 4 * textured.g);
}

TEST(Relief, a_rivers_ripples_run_downstream_and_still_water_glints_where_a_mirror_would) {
  Landscape land = landscape({40, 40}, [](Vec2) { return 0; });
  land.palette.push_back({.color = rgb(0x3070c0), .liquid = true});
  land.ways = {{1, 3, {{35, 20}, {5, 20}}}};
  Studio studio;
  const auto river_at = [&, relief = std::make_shared<const Relief>(land)](double seconds) {
    studio.begin({{20, 20}, 10}, {200, 200}).set_relief({relief, GroundStyle::textured, seconds});
    return studio.picture();
  };
  const Image before = river_at(0);
  const Image after = river_at(1.6);
  const auto difference = [&](int shift) {
    int sum = 0;
    for (int x = 40; x < 160; ++x)
      sum += testing::distance_between(before.at(x, 100), after.at(x + shift, 100));
    return sum;
  };
  EXPECT_LT(2 * difference(-10), difference(10));

  land.kinds.assign(land.heights.size(), 1);
  studio.begin(Camera::looking_at({20, 5, 15}, {20, 20, 0}, 1))
      .set_lighting({.sun = {.toward = {0, 1, 1}}});
  studio.frame.set_relief({std::make_shared<const Relief>(land)});
  studio.frame.set_weathering({.waves = 0});
  const Image lake = studio.picture();
  EXPECT_GT(lake.at(50, 50).r, 200);
  EXPECT_LT(lake.at(15, 85).r, 100);
}

TEST(Relief, snow_lies_above_its_line_and_not_on_cliffs) {
  const auto relief = std::make_shared<const Relief>(
      landscape({100, 100}, [](Vec2 at) { return at.x / 5 + greater(at.x - 85, 0) * 3; }));
  Studio studio;
  const auto under = [&](float snow) {
    studio.begin({{49.5F, 49.5F}, 100}).set_relief({relief});
    studio.frame.set_weathering({.snow = {0, 0, 0, 0, snow, snow, snow, snow}, .highest = 17});
    return studio.picture();
  };
  const Image bare = under(0);
  const Image white = under(1);
  EXPECT_EQ(white.at(20, 50), bare.at(20, 50));
  EXPECT_GT(white.at(70, 50).b, bare.at(70, 50).b + 25);
  EXPECT_EQ(white.at(93, 50), bare.at(93, 50));
}

TEST(Relief, a_landscape_that_does_not_add_up_stops_with_the_reason) {
  EXPECT_STOPS(Relief({.count = {2, 2}, .heights = {1, 2, 3}}), "2x2 has 3 heights");
  EXPECT_STOPS(Relief({.count = {1, 1}, .heights = {1}, .kinds = {1}}),
               "beyond the 1 of its palette");
}

}  // namespace orrery::outdoors_test
