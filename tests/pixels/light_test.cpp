#include "pixels.hpp"

namespace orrery::pixels_test {

constexpr Lamp overhead{.position = {0, 4, 0}, .strength = 2, .range = 12};

TEST(PixelLight, a_lamp_fades_with_the_distance_in_three_dimensions) {
  Scenery scene;
  scene.night().lamp({.position = {0, 1, 0}, .range = 5}, {.by_facing = false});
  EXPECT_NEAR(scene.at({3, 0, 0}).r, scene.at({0, 0, 3}).r, 3);
  EXPECT_NEAR(scene.at({3, 0, 0}).r, scene.at({-2.1F, 0, -2.1F}).r, 6);
  EXPECT_GT(scene.at({1, 0, 0}).r, scene.at({3, 0, 0}).r + 40);
  EXPECT_GT(scene.at({3, 0, 0}).r, 20);
  EXPECT_EQ(scene.at({5, 0, 0}), colors::black);
}

TEST(PixelLight, is_the_frames_own_and_an_unseen_lamp_changes_nothing_beside_a_mesh) {
  const auto shown = [](bool with_unseen) {
    Scenery scene;
    scene.add_plane("plane", {});
    scene.layer().pen().floor({{-9, -6}, {9, 12}}, 0, grey);
    scene.frame.set_lighting(
        {.sun = {.strength = 0}, .sky = colors::black, .ground = colors::black});
    scene.frame.mesh({.mesh = "plane", .position = {7, 5, 0}, .scale = {0.1F, 0.1F, 0.1F}});
    if (with_unseen) scene.frame.lamp({.position = {900, 0, 0}});
    scene.frame.lamp({.position = {0, 1, 0}, .strength = 0.5F});
    EXPECT_EQ(scene.at({-7, 0, 0}), colors::black);
    return scene.at({1, 0, 0});
  };
  EXPECT_GT(shown(false).r, 20);
  EXPECT_EQ(shown(true), shown(false));
}

TEST(PixelLight, by_facing_lights_the_side_that_is_turned_to_the_lamp) {
  for (const bool by_facing : {false, true}) {
    Scenery scene;
    PixelLayer& layer = scene.night();
    layer.pen().ball({0, 2, 0}, 1, grey);
    layer.lamp({.position = {-30, 2, 0}, .range = 300}, {.by_facing = by_facing});
    const int gap = scene.at({-0.8F, 2, 0}).r - scene.at({0.8F, 2, 0}).r;
    EXPECT_TRUE(by_facing ? gap > 120 : gap < 5) << gap;
  }
}

TEST(PixelLight, a_cone_and_a_shade_end_at_their_angles) {
  // From 4 m up, 30 degrees reach 2.31 m out.
  Scenery cone;
  cone.night().lamp(overhead, {.cone = degrees(60), .softness = 0});
  Scenery shade;
  shade.night().lamp(overhead, {.shade_toward = {0, -1, 0}, .shade = degrees(60)});
  for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{-0.6F, 0, -0.8F}}) {
    EXPECT_GT(cone.at(way * 2.1F).r, 100);
    EXPECT_EQ(cone.at(way * 2.5F).r, 0);
    EXPECT_EQ(shade.at(way * 2.1F).r, 0);
    EXPECT_GT(shade.at(way * 3).r, 100);
  }
}

TEST(PixelLight, a_pattern_is_projected_across_a_cone_or_all_round) {
  const Image slide = pixel_art({"rg", "b."}, {{'r', red}, {'g', green}, {'b', blue}});
  const auto hue = [](Color color) { return std::tuple(color.r > 20, color.g > 20, color.b > 20); };
  Scenery wall;
  PixelLayer& layer = wall.night();
  layer.pen().box({{-6, 0, -3}, {6, 6, -2}}, grey);
  layer.lamp({.position = {0, 2.5F, 2}, .range = 20},
             {.toward = {0, 0, -1}, .cone = degrees(70), .pattern = &slide});
  EXPECT_EQ(hue(wall.at({-1, 3.5F, -2})), hue(red));
  EXPECT_EQ(hue(wall.at({1, 3.5F, -2})), hue(green));
  EXPECT_EQ(hue(wall.at({-1, 1.5F, -2})), hue(blue));
  EXPECT_EQ(wall.at({1, 1.5F, -2}), colors::black);
  Scenery round;
  round.night().lamp(overhead, {.pattern = &slide});
  EXPECT_EQ(hue(round.at({1, 0, 3})), hue(blue));
  EXPECT_EQ(round.at({1, 0, -3}), colors::black);
}

TEST(PixelLight, a_shadow_lies_where_similar_triangles_put_it) {
  for (const bool shadows : {false, true}) {
    Scenery scene;
    PixelLayer& layer = scene.night();
    // A board 2 m high and 1 m wide, 2 m before a lamp that is 4 m up: its shadow ends 4 m from
    // that.
    layer.pen().box({{1, 0, 1.99F}, {2, 2, 2}}, grey);
    layer.lamp({.position = {0, 4, 0}, .strength = 2, .range = 14, .shadows = shadows});
    for (const Vec3 dark : {Vec3{2.2F, 0, 3}, Vec3{2.8F, 0, 3.6F}})
      EXPECT_EQ(scene.at(dark).r == 0, shadows);
    for (const Vec3 lit :
         {Vec3{3.6F, 0, 4.8F}, Vec3{1, 0, 3.2F}, Vec3{3.8F, 0, 3}, Vec3{-3, 0, 3}, Vec3{3, 0, -2}})
      EXPECT_GT(scene.at(lit).r, 50) << lit.x;
  }
}

TEST(PixelLight, a_roof_dims_the_skylight_and_keeps_off_snow) {
  for (const float snow : {0.0F, 1.0F}) {
    Scenery scene;
    PixelLayer& layer = scene.layer();
    layer.pen().floor({{-9, -6}, {9, 12}}, 0, red);
    layer.pen().floor({{0, 0}, {4, 3}}, 3, red);
    layer.roof({{{0, 0}, {4, 3}}, 3});
    layer.weather.snow = snow;
    EXPECT_TRUE(looks_like(scene.at({2, 0, 1.5F}), rgb(0xa60000)));
    for (const Vec3 open : {Vec3{5, 0, 1.5F}, Vec3{2, 0, 4}, Vec3{2, 3, 1.5F}})
      EXPECT_TRUE(snow > 0 ? scene.at(open).b > 200 : scene.at(open) == red);
  }
}

TEST(PixelLight, snow_lies_on_tops_and_not_on_walls_or_what_is_bare) {
  Scenery scene;
  PixelLayer& layer = scene.layer();
  layer.pen().box({{-4, 0, -2}, {-1, 2, 0}}, red);
  layer.pen().finished(PixelFinish::bare).box({{1, 0, -2}, {4, 2, 0}}, red);
  layer.pen().rectangle({{50, -10}, {5, 10}}, 0, red);
  layer.weather.snow = 1;
  EXPECT_GT(scene.at({-2, 2, -1}).b, 200);
  EXPECT_GT(scene.at({5.2F, 0.95F, 0}).b, 200);
  for (const Vec3 clear : {Vec3{-2, 1, 0}, Vec3{2, 2, -1}, Vec3{5.2F, 0.75F, 0}})
    EXPECT_EQ(scene.at(clear), red);
}

TEST(PixelLight, what_glows_shows_in_the_dark_and_lights_what_is_near_in_depth_too) {
  for (const bool posed : {false, true}) {
    Scenery scene;
    PixelLayer& layer = scene.night();
    const auto paint = [](const Pen& pen) { pen.glowing(5).disc({0, 3, 0.2F}, 0.4F, green); };
    layer.pen().box({{-6, 0, -1}, {0, 6, 0}}, grey);
    layer.pen().moved({0, -15, -30}).box({{0, 0, -1}, {6, 6, 0}}, grey);
    layer.pen().glowing(1).disc({-5, 5, 0.2F}, 0.4F, red);
    posed ? layer.draw({layer.projection(),
                        {{-1, 2, 0}, {1, 4, 1}},
                        [&](Easel& easel) { paint(easel.part()); }},
                       {})
          : paint(layer.pen());
    EXPECT_EQ(scene.at({-5, 5, 0.2F}), red);
    EXPECT_EQ(scene.at({-5, 4, 0}), colors::black);
    EXPECT_GT(scene.at({-0.8F, 3, 0}).g, 80);
    EXPECT_EQ(scene.at({-0.8F, 3, 0}).r, 0);
    EXPECT_LT(scene.at({0.8F, 3.3F, 0}).g, 10);
  }
}

TEST(PixelLight, translucent_pixels_are_lit_at_their_own_depth) {
  Scenery scene;
  PixelLayer& layer = scene.night();
  layer.lamp({.position = {0, 4, 0}, .range = 3});
  layer.pen().dot({0.5F, 4, 0}, rgba(0xffffff80));
  layer.pen().dot({-0.5F, 6, 4}, rgba(0xffffff80));
  EXPECT_GT(scene.at({0.5F, 4, 0}).r, 90);
  EXPECT_EQ(scene.at({-0.5F, 6, 4}).r, 0);
}

TEST(PixelLight, a_mirror_shows_each_thing_as_far_below_as_it_is_above) {
  Scenery scene;
  PixelLayer& layer = scene.layer();
  layer.lighting.ground = colors::white;
  layer.pen().finished(PixelFinish::mirror).floor({{-9, -6}, {9, 12}}, 0, colors::black);
  layer.pen().disc({-3, 2, -1}, 0.5F, red);
  layer.pen().disc({3, 1, 2}, 0.5F, green);
  EXPECT_TRUE(looks_like(scene.at({-3, -2, -1}), rgb(0xb80000)));
  EXPECT_TRUE(looks_like(scene.at({3, -1, 2}), rgb(0x00b800)));
  for (const Vec3 off : {Vec3{-3, -1, -1}, Vec3{-3, -3, -1}, Vec3{3, -2, 2}})
    EXPECT_EQ(scene.at(off).r, scene.at(off).g);
}

TEST(PixelLight, hot_air_moves_only_what_is_behind_it_and_mist_pales_what_is_far) {
  const auto painted = [](float strength, float z) {
    Scenery scene;
    PixelLayer& layer = scene.layer();
    layer.pen().rectangle({{-80, -60}, {160, 120}}, -z,
                          [](const Dab& dab) { return dab.pixel.x % 4 == 0 ? red : blue; });
    layer.shimmer({{}, {4, 4}, strength});
    return scene.picture();
  };
  EXPECT_GT(differences(painted(2, -1), painted(0, -1)), 150);
  EXPECT_LT(differences(painted(2, -1), painted(0, -1)), pi * 400);
  EXPECT_EQ(painted(2, 1), painted(0, 1));

  Scenery scene;
  PixelLayer& layer = scene.layer();
  layer.pen().floor({{-9, -11}, {9, 12}}, 0, red);
  layer.weather = {.mist = blue, .mist_from = 1, .mist_depth = 8};
  EXPECT_EQ(scene.at({0, 0, 0}), red);
  EXPECT_NEAR(scene.at({0, 0, -5}).b, 191, 4);
  EXPECT_EQ(scene.at({0, 0, -10}), blue);
}

TEST(PixelLight, a_thin_canopy_over_a_shed_leaves_the_snow_on_its_roof) {
  Scenery scene;
  PixelLayer& layer = scene.layer();
  layer.pen().floor({{0, 0}, {4, 3}}, 2, red);
  layer.roof({{{0, 0}, {4, 3}}, 2});
  layer.roof({{{-9, -9}, {9, 9}}, 9, 0.1F, true});
  layer.weather.snow = 1;
  EXPECT_GT(scene.at({2, 2, 1.5F}).b, 190);
}

TEST(PixelLight, a_lamp_at_the_eye_lights_both_sides_alike) {
  Scenery scene;
  PixelLayer& layer =
      scene.begin(Camera::looking_at({0, 0, 5}, {}, degrees(75), {0, 1, 0}), {160, 90})
          .begin_pixels({.pixels_per_metre = 12, .light_steps = 0});
  layer.lighting.sky = layer.lighting.ground = colors::black;
  layer.pen().box({{-30, -30, -1}, {30, 30, 0}}, grey);
  layer.lamp({.position = {0, 0, 5}, .range = 20});
  const Image picture = scene.picture();
  EXPECT_GT(picture.at(2, 45).r, 40);
  EXPECT_NEAR(picture.at(157, 45).r, picture.at(2, 45).r, 2);
}

TEST(PixelLight, wet_paving_reflects_and_dry_paving_and_wet_soil_do_not) {
  const auto reflects = [](PixelFinish finish, float wetness) {
    Scenery scene;
    PixelLayer& layer = scene.layer();
    layer.pen().finished(finish).floor({{-9, -6}, {9, 12}}, 0, colors::black);
    layer.pen().disc({0, 2, 0}, 0.5F, red);
    layer.weather.wetness = wetness;
    return scene.at({0, -2, 0}).r > scene.at({0, -2, 0}).g + 30;
  };
  EXPECT_TRUE(reflects(PixelFinish::paved, 1));
  EXPECT_FALSE(reflects(PixelFinish::paved, 0));
  EXPECT_FALSE(reflects(PixelFinish::plain, 1));
}

}  // namespace orrery::pixels_test
