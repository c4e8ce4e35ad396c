// Shadows of the sun, of lamps and of movers, against geometry.
#include <orrery/frame/detail/environment.hpp>

#include "outdoors.hpp"

namespace orrery::outdoors_test {
namespace {

/// From above, with the origin at the pixel (50, 50) and ten pixels to a metre.
struct Yard : Studio {
  Frame& under(Vec3 sun, bool on_relief = false) {
    begin().set_lighting({.sun = {sun, colors::white, sun == Vec3{} ? 0.0F : 1.0F},
                          .sky = colors::black,
                          .ground = colors::black});
    Landscape land = landscape({20, 20}, [](Vec2) { return 0; });
    land.origin = {-10, -10};
    on_relief ? frame.set_relief({std::make_shared<const Relief>(land)})
              : frame.mesh({.mesh = "plane", .scale = {20, 20, 1}, .casts = false});
    return frame;
  }
};

int light_at(const Image& picture, Vec2 place) {
  return picture.at(static_cast<int>(50 + place.x * 10), static_cast<int>(50 - place.y * 10)).g;
}

}  // namespace

TEST(Light, casting_and_receiving_are_set_for_each_mesh_and_what_glows_takes_no_shade) {
  Yard yard;
  Frame& frame = yard.under({1, 0, 1});
  frame.mesh({.mesh = "plane", .position = {9, 0, 9}, .scale = {3, 9, 1}});
  frame.mesh({.mesh = "plane", .position = {6, 0, 9}, .scale = {2, 9, 1}, .casts = false});
  for (const auto& [y, lit] :
       {std::pair(-3.0F, Lit::shaded), {0.0F, Lit::unshadowed}, {3.0F, Lit::glowing}})
    frame.mesh({.mesh = "plane", .position = {0, y, 0.1F}, .tint = rgb(0x808080), .lit = lit});
  const Image picture = yard.picture();
  EXPECT_EQ(light_at(picture, {0, -3}), 0);
  EXPECT_NEAR(light_at(picture, {0, 0}), 110, 6);  // the sun at 45 degrees
  EXPECT_EQ(light_at(picture, {0, 3}), 0x80);
  EXPECT_GT(light_at(picture, {-3, 0}), 200);
}

TEST(Light, a_lamps_shadow_spreads_as_similar_triangles_say_on_every_side) {
  Yard yard;
  for (const bool on_relief : {false, true}) {
    Frame& frame = yard.under({}, on_relief);
    frame.lamp({.position = {0, 0, 2}, .range = 30, .shadows = true});
    for (int side = 0; side < 8; ++side) {
      const float angle = static_cast<float>(side) * tau / 8;
      frame.mesh({"plane",
                  to_vec3(direction(angle) * 1.5F, 1),
                  Quat::around({0, 0, 1}, angle),
                  {1, 0.6F, 1}});
    }
    const Image picture = yard.picture();
    for (int side = 0; side < 8; ++side) {
      const auto at = [&](float out, float aside) {
        return light_at(picture, rotated({out, aside}, static_cast<float>(side) * tau / 8));
      };
      EXPECT_EQ(at(2.3F, 0) + at(3.75F, 0.4F), 0) << side;
      EXPECT_GT(std::min({at(0.6F, 0), at(4.3F, 0), at(3.5F, 0.85F)}), 60) << side;
    }
  }
}

TEST(Light, only_the_four_nearest_lamps_that_ask_cast_shadows_and_a_hill_hides_one) {
  Yard yard;
  Frame& frame = yard.under({});
  for (const float x : {6.F, 1.F, 5.F, 2.F, 4.F, 3.F})
    frame.lamp({.position = {x, 0, 1}, .shadows = x != 2});
  frame.finish();
  const MeshShading& light = frame.mesh_list().view().shading;
  ASSERT_EQ(light.shadowing_lamps, 4U);
  EXPECT_EQ(light.lamps[0].position.x + light.lamps[1].position.x + light.lamps[2].position.x +
                light.lamps[3].position.x,
            1 + 3 + 4 + 5);

  Landscape land = landscape({20, 20}, [](Vec2 at) { return at.x == 12 ? 3.0F : 0; });
  land.origin = {-10, -10};
  yard.under({}).set_relief({std::make_shared<const Relief>(land)});
  frame.lamp({.position = {0, 0, 2}, .range = 30, .shadows = true});
  const Image picture = yard.picture();
  EXPECT_EQ(light_at(picture, {4.5F, 0}), 0);
  EXPECT_GT(light_at(picture, {-4.5F, 0}), 60);
}

TEST(Light, a_silhouette_has_its_sprites_shape_from_the_sun_and_from_a_lamp) {
  Yard yard;
  yard.atlas.add("flag", pixel_art({"####", "#...", "#...", "#..."}, {{'#', colors::white}}));
  for (const bool mirrored : {false, true}) {
    yard.under({0, -1, 1}, mirrored).mover_shadow({{0, -2, 0}, {4, 4}, "flag", mirrored});
    const Image picture = yard.picture();
    const float pole = mirrored ? 1.5F : -1.5F;
    EXPECT_EQ(light_at(picture, {pole, -1}) + light_at(picture, {-pole, 1.5F}), 0);
    for (const Vec2 lit : {Vec2{-pole, -1}, Vec2{0, 2.4F}, Vec2{pole, -2.4F}})
      EXPECT_GT(light_at(picture, lit), 100);
  }
  yard.under({}).mover_shadow({{0, -2, 0}, {2, 2}, "flag"});
  yard.frame.lamp({.position = {0, -5, 4}, .range = 40, .shadows = true});
  const Image picture = yard.picture();
  EXPECT_EQ(light_at(picture, {1, 0.5F}), 0);
  EXPECT_GT(std::min(light_at(picture, {0.5F, -1}), light_at(picture, {1, 1.5F})), 100);
}

TEST(Light, a_patch_lies_away_from_the_sun_and_its_edge_is_soft) {
  Yard yard;
  yard.under({1, 0, 1}).mover_shadow({{}, {1.6F, 3}});
  const Image picture = yard.picture();
  const int open = light_at(picture, {3, 0});
  EXPECT_EQ(light_at(picture, {-1.5F, 2}), open);
  EXPECT_LT(light_at(picture, {-1.5F, 0}), open * 0.55);
  for (int step = 3; step < 12; ++step) {
    const float y = static_cast<float>(step) / 10 + 0.05F;
    EXPECT_GT(light_at(picture, {-1.5F, y + 0.1F}), light_at(picture, {-1.5F, y}));
  }
}

}  // namespace orrery::outdoors_test
