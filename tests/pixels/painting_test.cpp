#include <orrery/core/random.hpp>
#include <orrery/frame/pixels/backdrop.hpp>

#include "pixels.hpp"

namespace orrery::pixels_test {

const std::array some_cameras{Camera::isometric({1, 2}, 14),
                              Camera::looking_at({5, -9, 6}, {0, 1, 0}, degrees(50)),
                              Camera::looking_at({0, 3, 12}, {}, degrees(40), {0, 1, 0})};

TEST(Projection, the_oblique_one_slants_what_is_far_and_the_others_agree_with_their_camera) {
  EXPECT_TRUE(is_near(Projection::oblique(10, {0.2F, 0.5F}).project({1, 2, -4}), {18, -40, 4}));
  Random random{1};
  for (const Camera& camera : some_cameras) {
    const Projection projection = Projection::of(camera, {160, 120});
    for (int i = 0; i < 50; ++i) {
      const Vec3 point = random.within_bounds({{-4, -4, -4}, {4, 4, 4}});
      const Vec3 seen = projection.project(point);
      EXPECT_TRUE(is_near(to_vec3(seen.xy()), to_vec3(*camera.project(point, {160, 120})), 0.01F));
      EXPECT_TRUE(is_near(projection.point_at(seen.xy(), seen.z), point, 1e-3F));
    }
  }
  EXPECT_STOPS(Projection::oblique(0), "pixels a metre");
}

TEST(Texel, keeps_depth_to_a_millimetre_and_facing_to_a_few_degrees) {
  Random random{2};
  for (int i = 0; i < 500; ++i) {
    const float depth = random.between(-900, 900);
    const Vec3 way = normalized(random.within_bounds({{-1, -1, -1}, {1, 1, 1}}));
    const Texel texel{0, Texel::depth_bits(depth) | Texel::surface_of(way, PixelFinish::bare)};
    EXPECT_NEAR(texel.depth(), depth, 0.0012F);
    EXPECT_GT(dot(texel.facing(), way), std::cos(degrees(18)));
    EXPECT_EQ(texel.finish(), PixelFinish::bare);
  }
}

/// Where a ray first meets a box, by the slab method.
std::optional<float> entry_of(const Ray& ray, const Bounds& box) {
  float first = 0;
  float last = 1e9F;
  for (int axis = 0; axis < 3; ++axis) {
    const float a = (box.min[axis] - ray.origin[axis]) / ray.direction[axis];
    const float b = (box.max[axis] - ray.origin[axis]) / ray.direction[axis];
    first = std::max(first, std::min(a, b));
    last = std::min(last, std::max(a, b));
  }
  return first < last ? std::optional(first) : std::nullopt;
}

TEST(Pen, a_box_has_the_pixels_and_depths_that_rays_find_under_any_projection) {
  // The second reaches behind the eye.
  for (const Bounds& box :
       {Bounds{{-2, -1, 0}, {1, 2, 2.5F}}, Bounds{{-30, -30, -3}, {30, -1.2F, -1}}}) {
    for (const Camera& camera : some_cameras) {
      Sheet sheet{Projection::of(camera, {80, 60}), DepthRaster({{}, {80, 60}})};
      sheet.pen().box(box, red);
      int wrong = 0;
      for (int i = 0; i < 80 * 60; ++i) {
        const Vec2 pixel = to_vec2({i % 80, i / 80}) + Vec2{0.5F, 0.5F};
        const Ray ray = camera.ray(pixel, {80, 60});
        const std::optional<float> entry = entry_of(ray, box);
        const std::optional<float> depth = sheet.raster.depth_at({i % 80, i / 80});
        if (entry.has_value() != depth.has_value() ||
            (entry && !is_near(sheet.projection.point_at(pixel, *depth), ray.at(*entry), 0.02F)))
          ++wrong;
      }
      EXPECT_LE(wrong, 2);
      EXPECT_GT(sheet.painted(), 150);
    }
  }
}

TEST(Pen, triangles_of_a_fan_share_no_pixel_and_leave_no_gap) {
  Random random{3};
  for (int round = 0; round < 20; ++round) {
    Sheet sheet;
    sheet.pen().rectangle(sheet.raster.area(), 0, colors::black);
    const Vec3 hub = to_vec3(random.in_disc(5));
    const auto rim = [&](int i) {
      return to_vec3(direction(tau * static_cast<float>(i % 7) / 7 + static_cast<float>(round)) *
                     200);
    };
    for (int i = 0; i < 7; ++i)
      sheet.pen().blending(PenBlend::add).triangle(hub, rim(i), rim(i + 1), rgb(0x100000));
    EXPECT_EQ(count_of(sheet.raster.picture(), rgb(0x100000)), 80 * 80);
  }
}

TEST(Pen, round_shapes_have_the_areas_of_their_formulas) {
  Sheet cone;
  cone.pen().cone({0, -20, 0}, 20, {0, 20, 0}, 10, red);
  EXPECT_NEAR(cone.painted(), 0.5 * (40 + 20) * 40, 25);
  EXPECT_NEAR(*cone.raster.depth_at({0, 0}), -15, 0.3F);
  Sheet ball;
  ball.pen().ball({0, 0, -3}, 20, red);
  EXPECT_NEAR(ball.painted(), pi * 400, 15);
  EXPECT_NEAR(*ball.raster.depth_at({0, 0}), 3 - 20, 0.05F);
  EXPECT_TRUE(is_near(ball.raster.at({-15, -1}).facing(), {-0.72F, 0, 0.69F}, 0.2F));
  Sheet flat;
  flat.pen().disc({}, 10, red);
  flat.pen().line({-30, 30, 0}, {30, 15, 0}, red);
  EXPECT_NEAR(flat.painted(), pi * 100 + 61, 4);
}

TEST(Pen, the_order_of_painting_does_not_matter) {
  std::vector<int> order{0, 1, 2, 3, 4, 5, 6, 7};
  std::optional<Image> first;
  for (int round = 0; round < 4; ++round) {
    Random{static_cast<std::uint64_t>(round)}.shuffle(std::span(order));
    Sheet sheet;
    for (const int i : order) {
      const Vec3 at = to_vec3(hash_random(i).in_disc(15), static_cast<float>(i));
      sheet.pen().disc(at, 14, hsv(static_cast<float>(i) / 8, 1, 1).faded(i == 4 ? 0.5F : 1));
    }
    if (!first) first = sheet.raster.picture();
    EXPECT_EQ(*first, sheet.raster.picture());
  }
}

TEST(Pen, is_offset_tinted_and_clipped) {
  Sheet sheet;
  const Pen pen = sheet.pen().moved({10, 5, -2}).tinted(rgb(0x80ff00)).clipped({{0, -4}, {3, 100}});
  pen.clipped({{1, -100}, {100, 100}}).box({{-9, -9, -1}, {9, 9, 0}}, colors::white);
  EXPECT_EQ(sheet.painted(), 2 * 4);
  EXPECT_EQ(sheet.raster.at({11, -6}).color(), rgb(0x80ff00));
  EXPECT_EQ(sheet.raster.depth_at({11, -6}), 2);
}

TEST(Pen, blends_change_only_the_surface_within_reach) {
  const auto blended = [](PenBlend blend, Color color, float depth) {
    Sheet sheet;
    sheet.pen().put({}, 5, rgb(0x804020));
    sheet.pen().blending(blend, 1).rectangle({{-1, -1}, {3, 3}}, depth, color);
    EXPECT_LE(sheet.painted(), 1);
    return sheet.raster.at({}).color();
  };
  EXPECT_TRUE(looks_like(blended(PenBlend::stain, rgba(0x0000ff80), 5.5F), rgb(0x402090)));
  EXPECT_EQ(blended(PenBlend::add, rgb(0xff1000), 4.5F), rgb(0xff5020));
  EXPECT_EQ(blended(PenBlend::multiply, rgb(0x80ff00), 5), rgb(0x404000));
  EXPECT_EQ(blended(PenBlend::erase, red, 5), colors::clear);
  EXPECT_EQ(blended(PenBlend::stain, red, 7), rgb(0x804020));
}

TEST(Pen, translucent_pixels_blend_by_depth_and_hide_nothing) {
  for (const bool near_first : {false, true}) {
    Sheet sheet;
    for (const bool near : {near_first, !near_first})
      sheet.pen().put({}, near ? 1 : 2, (near ? red : green).faded(0.5F));
    sheet.pen().put({}, 3, blue);
    EXPECT_TRUE(looks_like(sheet.raster.picture().at(40, 40), rgb(0x804040)));
    EXPECT_EQ(sheet.raster.depth_at({}), 3);
    sheet.pen().put({}, 0, blue);
    EXPECT_EQ(sheet.raster.picture().at(40, 40), blue);
  }
}

TEST(Pen, brushes_give_their_shares_and_patterns) {
  Sheet sheet;
  sheet.pen().rectangle({{}, {16, 16}}, 0, Brush::dithered(red, blue, 0.25F));
  EXPECT_EQ(count_of(sheet.raster.picture(), blue), 64);
  const Image tile = pixel_art({"rg"}, {{'r', red}, {'g', green}});
  sheet.pen().rectangle({{-3, -3}, {2, 1}}, 0, Brush::tiled(tile));
  EXPECT_EQ(sheet.raster.at({-3, -3}).color(), green);
  sheet.pen().rectangle({{-40, 30}, {80, 1}}, 0,
                        Brush::gradient({-30, 0, 0}, red, {30, 0, 0}, blue, 2));
  EXPECT_EQ(sheet.raster.at({-35, 30}).color(), red);
  EXPECT_EQ(sheet.raster.at({0, 30}).color(), mix(red, blue, 0.5F));
  sheet.pen().ball({0, 25, 0}, 10, Brush::shaded({red, green}, {1, 0, 0}));
  EXPECT_EQ(sheet.raster.at({-8, -25}).color(), red);
  EXPECT_EQ(sheet.raster.at({8, -25}).color(), green);
}

TEST(Pen, text_is_five_by_seven_and_mirrors) {
  const Image wanted =
      pixel_art({"#....", "#....", "#....", "#....", "#....", "#....", "#####"}, {{'#', red}});
  for (const bool mirrored : {false, true}) {
    Sheet written;
    written.pen().text("L", {3, 2, 1}, red, pivots::bottom_left, mirrored);
    Sheet stamped;
    stamped.pen().sprite(wanted, {3, 2, 1}, pivots::bottom_left, mirrored);
    EXPECT_EQ(written.raster.picture(), stamped.raster.picture());
    EXPECT_EQ(written.raster.depth_at({mirrored ? 7 : 3, -9}), -1);
  }
  EXPECT_EQ(Pen::text_size("abc\nd"), (Int2{17, 17}));
}

TEST(Pen, a_blit_is_the_same_as_painting_there) {
  const auto paint = [](const Pen& pen) {
    pen.ball({}, 9, red);
    pen.glowing(2).disc({5, 0, 12}, 3, green);
    pen.disc({-5, 0, 14}, 4, blue.faded(0.5F));
  };
  Sheet source;
  paint(source.pen());
  Sheet blitted;
  Sheet direct;
  for (Sheet* sheet : {&blitted, &direct}) sheet->pen().disc({30, 8, -1}, 12, grey);
  blitted.pen().blit(source.raster, {34, 5, -4});
  paint(direct.pen().moved({34, 5, -4}));
  EXPECT_TRUE(std::ranges::equal(blitted.raster.texels(), direct.raster.texels()));
  EXPECT_EQ(differences(blitted.raster.picture(), direct.raster.picture(), 1), 0);
}

TEST(Pen, wild_numbers_paint_nothing_or_stay_in_the_raster) {
  Sheet sheet;
  for (const float wild : {NAN, INFINITY, -INFINITY}) {
    const Vec3 at{wild, 1, 2};
    const Pen pen = sheet.pen();
    pen.dot(at, red);
    pen.line(at, {}, red);
    pen.stroke({}, wild, {1, 1, 1}, 2, red);
    pen.disc(at, 3, red);
    pen.triangle(at, {9, 0, 0}, {0, 9, 0}, red);
    pen.text("A", at, red);
    pen.moved(at).ball({}, 4, red);
  }
  EXPECT_EQ(sheet.painted(), 0);
  sheet.pen().line({-1e30F, 0, 0}, {1e30F, 0, 0}, red);
  EXPECT_EQ(sheet.painted(), 80);
}

TEST(PixelBackdrop, shows_what_painting_would_wherever_it_is_panned_and_paints_seldom) {
  const auto paint = [](const Pen& pen) {
    pen.floor({{-90, -30}, {900, 9}}, -3, Brush::dithered(red, green));
    for (int i = 0; i < 40; ++i)
      pen.cone({13.3F * static_cast<float>(i), 0, 0}, 4, {14.1F * static_cast<float>(i), 20, 3}, 1,
               Brush::shaded({blue, grey}));
  };
  PixelBackdrop backdrop;
  int paintings = 0;
  for (int x = 0; x < 300; x += 20) {
    Sheet kept{Projection::oblique(1, {0.2F, 0.4F}), DepthRaster({{x, -30}, {50, 40}})};
    Sheet direct = kept;
    backdrop.draw(kept.pen(), x < 280 ? 1 : 2, [&](const Pen& pen) {
      ++paintings;
      paint(pen);
    });
    paint(direct.pen());
    EXPECT_TRUE(std::ranges::equal(kept.raster.texels(), direct.raster.texels())) << x;
  }
  EXPECT_EQ(paintings, 4);
}

TEST(Pen, keeps_within_a_raster_that_has_been_moved_since) {
  Sheet sheet;
  const Pen pen = sheet.pen();
  sheet.raster.reset({{30, 30}, {4, 4}});
  pen.put({-40, -40}, 0, red);
  pen.put({31, 31}, 0, red);
  EXPECT_EQ(sheet.painted(), 1);
}

}  // namespace orrery::pixels_test
