// What every renderer must draw, with answers worked out by hand or by formula. A test program
// instantiates the suite once, with its renderer.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <ostream>
#include <string>

#include <orrery/frame/renderer.hpp>
#include <raster/scenes.hpp>

namespace orrery {
inline void PrintTo(Color color, std::ostream* out) {
  *out << fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
}
}  // namespace orrery

namespace orrery::testing {

struct RendererUnderTest {
  Renderer& (*get)();
  int tolerance;  ///< in a channel, for pixels that are blended
};

/// The largest difference in a channel, with the colours weighted by their alpha.
inline int difference(Color a, Color b) {
  const auto weighted = [&](int one, int other) {
    return (std::abs(one * a.a - other * b.a) + 127) / 255;
  };
  return std::max(
      {weighted(a.r, b.r), weighted(a.g, b.g), weighted(a.b, b.b), std::abs(a.a - b.a)});
}

class KnownPictures : public ::testing::TestWithParam<RendererUnderTest> {
 protected:
  static constexpr Color red = rgb(0xff0000);
  static constexpr Color green = rgb(0x00ff00);
  static constexpr Color blue = rgb(0x0000ff);
  static constexpr Color yellow = rgb(0xffff00);

  void SetUp() override {
    atlas.add("four",
              pixel_art({"rg", "by"}, {{'r', red}, {'g', green}, {'b', blue}, {'y', yellow}}));
  }
  void begin(Int2 size) { begin_in_pixels(frame, atlas, size); }
  Image render() {
    frame.finish();
    return GetParam().get().render(frame).value();
  }
  /// The picture as rows of letters, with "/" between them.
  std::string letters() {
    constexpr std::array<Swatch, 7> known{{{'r', red},
                                           {'g', green},
                                           {'b', blue},
                                           {'y', yellow},
                                           {'.', colors::black},
                                           {'#', colors::white},
                                           {'m', colors::magenta}}};
    const Image picture = render();
    std::string text;
    for (int y = 0; y < picture.height(); ++y) {
      if (y > 0) text += '/';
      for (int x = 0; x < picture.width(); ++x) {
        const auto* found = std::ranges::find(known, picture.at(x, y), &Swatch::color);
        text += found == known.end() ? '?' : found->letter;
      }
    }
    return text;
  }
  /// How many pixels' worth of white there is on black.
  double area() {
    const Image picture = render();
    double sum = 0;
    for (const Color pixel : picture.pixels()) sum += pixel.r / 255.0;
    return sum;
  }
  static void expect_close(Color found, Color expected) {
    EXPECT_LE(difference(found, expected), GetParam().tolerance)
        << ::testing::PrintToString(found) << " is not " << ::testing::PrintToString(expected);
  }

  Atlas atlas;
  Frame frame;
};

TEST_P(KnownPictures, the_world_has_y_up_and_the_overlay_has_y_down) {
  begin({4, 4});
  frame.sprite({.image = "four", .size = {2, 2}, .pivot = pivots::bottom_left});
  frame.overlay().sprite(
      {.image = "four", .position = {2, 0}, .size = {2, 2}, .pivot = pivots::top_left});
  EXPECT_EQ(letters(), "..rg/..by/rg../by..");
}

TEST_P(KnownPictures, flips_follow_tiled_with_the_diagonal_first) {
  constexpr std::array expected{"rg/by", "gr/yb", "by/rg", "yb/gr",
                                "rb/gy", "br/yg", "gy/rb", "yg/br"};
  for (int flips = 0; flips < 8; ++flips) {
    begin({2, 2});
    frame.sprite(
        {.image = "four", .position = {1, 1}, .size = {2, 2}, .flip = static_cast<Flip>(flips)});
    EXPECT_EQ(letters(), expected[flips]) << flips;
  }
}

TEST_P(KnownPictures, sprites_turn_anticlockwise_about_the_pivot_on_both_canvases) {
  for (Canvas* canvas : {static_cast<Canvas*>(&frame), &frame.overlay()}) {
    begin({4, 4});
    canvas->sprite({"four", {2, 2}, {2, 2}, degrees(90), pivots::bottom_left});
    EXPECT_EQ(letters(), "gy../rb../..../....");
  }
}

TEST_P(KnownPictures, a_turned_camera_turns_the_world_the_other_way) {
  frame.begin(atlas, {2, 2});
  frame.set_camera({.height = 2, .rotation = degrees(90)});
  frame.sprite({.image = "four", .size = {2, 2}});
  EXPECT_EQ(letters(), "br/yg");
}

TEST_P(KnownPictures, a_centre_on_an_edge_goes_to_the_right_and_below) {
  begin({4, 4});
  frame.overlay().sprite({"four", {0.5F, 0.5F}, {2, 2}, 0, pivots::top_left});
  EXPECT_EQ(letters(), "rg../by../..../....");
}

TEST_P(KnownPictures, higher_z_is_on_top_then_the_later_call_then_the_overlay) {
  const std::array tile{Sprite{.position = {2.5F, 0.5F}, .size = {3, 1}, .tint = yellow}};
  begin({6, 1});
  frame.overlay().rectangle({{0, 0}, {1, 1}}, colors::white, -5000);
  frame.rectangle({{0, 0}, {2, 1}}, red, 5000);
  frame.rectangle({{0, 0}, {5, 1}}, green);
  frame.tiles(TileLayer(tile));
  frame.rectangle({{3, 0}, {4, 1}}, red);
  frame.rectangle({{0, 0}, {6, 1}}, blue, -0.001F);
  EXPECT_EQ(letters(), "#ryrgb");
}

TEST_P(KnownPictures, translucent_things_blend_from_far_to_near) {
  begin({1, 1});
  frame.rectangle({{0, 0}, {1, 1}}, rgba(0xff000080), 2);
  frame.rectangle({{0, 0}, {1, 1}}, rgba(0x00ff0080), 1);
  expect_close(render().at(0, 0), {128, 64, 0, 255});
}

TEST_P(KnownPictures, a_translucent_background_is_composited_under_the_picture) {
  begin({2, 1});
  frame.set_background(rgba(0x0000ff80));
  frame.rectangle({{0, 0}, {1, 1}}, rgba(0xff000080));
  const Image picture = render();
  expect_close(picture.at(0, 0), {170, 0, 85, 192});  // a half, and a half of the rest
  expect_close(picture.at(1, 0), rgba(0x0000ff80));
}

TEST_P(KnownPictures, a_tint_multiplies_each_channel) {
  atlas.add("pair", Image({2, 1}, {200, 100, 50, 255}));
  begin({19, 1});
  frame.sprite({"pair", {}, {19, 1}, 0, pivots::bottom_left, Flip::none, {51, 102, 255, 255}});
  const Image picture = render();
  for (const Color pixel : picture.pixels()) expect_close(pixel, {40, 40, 50, 255});
}

TEST_P(KnownPictures, an_image_larger_than_a_page_is_copied_texel_for_texel) {
  const Image backdrop = noise_image({4096, 1100}, 5);
  atlas.add("backdrop", backdrop);
  atlas.add("after", noise_image({30, 30}, 6));
  begin({2200, 200});
  frame.sprite({"backdrop", {-1800, 0}, {4096, 1100}, 0, pivots::bottom_left});
  EXPECT_TRUE(render() == backdrop.cropped({{1800, 900}, {2200, 200}}));
}

TEST_P(KnownPictures, sprites_may_be_added_and_replaced_between_frames) {
  for (int i = 0; i < 12; ++i) {
    // Each is too large to share a page, and every third replaces one of another size.
    const std::string name = "picture " + std::to_string(i % 3 == 2 ? 0 : i);
    const Image image = noise_image({600 + i, 600}, i);
    atlas.add(name, image);
    begin({8, 8});
    frame.overlay().sprite({name, {8, 8}, to_vec2(image.size()), 0, pivots::bottom_right});
    EXPECT_TRUE(render() == image.cropped({image.size() - Int2{8, 8}, {8, 8}})) << i;
  }
  begin({2, 2});
  frame.sprite({"four", {1, 1}, {2, 2}});
  EXPECT_EQ(letters(), "rg/by");
}

TEST_P(KnownPictures, smooth_filtering_is_linear_and_ignores_the_colour_of_clear_texels) {
  atlas.add("ramp", pixel_art({"kw"}, {{'k', colors::black}, {'w', rgb(0xc8c8c8)}}),
            Filter::smooth);
  atlas.add("fade", pixel_art({"cr"}, {{'c', rgba(0x00ff0000)}, {'r', rgb(0xc80000)}}),
            Filter::smooth);
  begin({4, 2});
  frame.sprite({"ramp", {2, 1.5F}, {4, 1}});
  frame.sprite({"fade", {2, 0.5F}, {4, 1}});
  const Image picture = render();
  constexpr std::array<std::uint8_t, 4> levels{0, 50, 150, 200};
  for (int x = 0; x < 4; ++x) {
    expect_close(picture.at(x, 0), {levels[x], levels[x], levels[x]});
    expect_close(picture.at(x, 1), {levels[x], 0, 0});
  }
}

TEST_P(KnownPictures, tiles_show_no_seam_and_no_neighbour_at_any_zoom_or_angle) {
  // Translucent, so that a pixel covered twice shows as well as one missed.
  const Color half = rgba(0xffffff80);
  std::vector<Sprite> tiles;
  tiles.reserve(6400);
  for (int i = 0; i < 6400; ++i) {
    tiles.push_back({"inner",
                     to_vec2({i % 80 - 40, i / 80 - 40}) * 16,
                     {16, 16},
                     0,
                     pivots::bottom_left,
                     static_cast<Flip>(i % 8)});
  }
  const TileLayer layer(tiles);
  Random random{7};
  for (int trial = 0; trial < 40; ++trial) {
    atlas.add("sheet", Image({6, 6}, red).rectangle({{1, 1}, {4, 4}}, colors::white),
              trial % 2 == 0 ? Filter::nearest : Filter::smooth);
    atlas.add_part("inner", "sheet", {{1, 1}, {4, 4}}).value();
    frame.begin(atlas, {96, 64});
    frame.set_camera(
        {random.in_disc(2), random.between(0.05F, 10), trial % 4 < 2 ? 0 : random.unit()});
    frame.tiles(layer, {.scale = 0.021F, .tint = half});
    const Image picture = render();
    EXPECT_EQ(std::ranges::count(picture.pixels(), rgb(0x808080)), 96 * 64) << trial;
  }
}

TEST_P(KnownPictures, overlapping_tiles_keep_their_order_across_chunks) {
  // Each is two high and covers the top of the row before it.
  std::vector<Sprite> tiles;
  for (const Color color : {red, green, blue}) {
    const float y = color == red ? 2 : color == green ? 1 : 0;
    for (int x = -500; x < 500; ++x) {
      tiles.push_back(
          {{}, {static_cast<float>(x), y}, {1, 2}, 0, pivots::bottom_left, Flip::none, color});
    }
  }
  begin({2, 4});
  frame.tiles(TileLayer(tiles));
  EXPECT_EQ(letters(), "rr/gg/bb/bb");
}

TEST_P(KnownPictures, tiles_animate_and_lag_behind_the_camera) {
  atlas.add("first", Image({1, 1}, red));
  atlas.add("second", Image({1, 1}, green));
  const std::array tiles{Sprite{.image = "water", .pivot = pivots::left}};
  const std::array water{TileAnimation{"water", {{"first", 100}, {"second", 50}}}};
  const TileLayer layer(tiles, water);
  const auto shown = [&](std::int64_t time, float camera) {
    frame.begin(atlas, {4, 1});
    frame.set_camera({{camera, 0}, 1});
    frame.tiles(layer, {.parallax = {0.5F, 1}, .milliseconds = time});
    return letters();
  };
  EXPECT_EQ(shown(99, 0), "..r.");
  EXPECT_EQ(shown(100, 2), ".g..");
  EXPECT_EQ(shown(150, 4), "r...");
  EXPECT_EQ(shown(-1, -2), "...g");
}

TEST_P(KnownPictures, an_unknown_sprite_or_tile_is_magenta_whatever_its_tint) {
  const std::array tiles{Sprite{.image = "absent", .position = {1.5F, 0.5F}}};
  begin({3, 1});
  frame.sprite({.image = "absent", .position = {0.5F, 0.5F}, .tint = green});
  frame.tiles(TileLayer(tiles), {.tint = green});
  EXPECT_EQ(letters(), "mm.");
}

TEST_P(KnownPictures, round_shapes_cover_the_area_that_geometry_gives) {
  begin({100, 100});
  frame.disc({50.3F, 49.1F}, 30, colors::white);
  EXPECT_NEAR(area(), pi * 900, 2);
  begin({100, 100});
  frame.ring({50, 50}, 30, 4, colors::white);
  EXPECT_NEAR(area(), pi * (900 - 676), 2);
  begin({100, 100});
  frame.line({10, 20}, {70, 65}, 6, colors::white);
  EXPECT_NEAR(area(), 75 * 6 + pi * 9, 2);
  begin({100, 100});
  frame.line({-10, 20.3F}, {110, 20.3F}, 0.25F, colors::white);
  EXPECT_NEAR(area(), 25, 1);
}

TEST_P(KnownPictures, polygons_and_outlines_cover_each_pixel_once) {
  const std::array diamond{Vec2{40, 0}, Vec2{80, 40}, Vec2{40, 80}, Vec2{0, 40}};
  begin({80, 80});
  frame.polygon(diamond, rgba(0xffffff33));
  EXPECT_NEAR(area(), 3200 * 0.2, 1e-6);
  begin({80, 80});
  frame.outline({{10, 10}, {50, 30}}, 3, rgba(0xffffff33));
  EXPECT_NEAR(area(), (40 * 20 - 34 * 14) * 0.2, 1e-6);
}

TEST_P(KnownPictures, text_reads_the_right_way_up_on_both_canvases) {
  const std::string expected =
      ".........../#.....#####/#.......#../#.......#../#.......#../"
      "#.......#../#.......#../#####...#..";
  begin({11, 8});
  frame.overlay().text("LT", {0, 0}, {.height = 10});
  EXPECT_EQ(letters(), expected);
  begin({11, 8});
  frame.text("LT", {11, 8}, {.height = 10, .pivot = pivots::top_right});
  EXPECT_EQ(letters(), expected);
}

TEST_P(KnownPictures, an_inset_takes_its_place_in_the_overlays_order) {
  begin({6, 1});
  frame.overlay().rectangle({{4, 0}, {6, 1}}, yellow, 2);
  frame.overlay().rectangle({{0, 0}, {2, 1}}, blue, 1);
  Frame& inset = frame.overlay().inset({{1, 0}, {4, 1}}, 1);
  frame.overlay().rectangle({{2, 0}, {3, 1}}, green, 1);
  frame.overlay().rectangle({{0, 0}, {6, 1}}, colors::white);
  inset.overlay().rectangle({{-9, -9}, {9, 9}}, red, 100);
  EXPECT_EQ(letters(), "brgryy");
}

TEST_P(KnownPictures, an_inset_has_its_own_camera_and_is_clear_unless_given_a_background) {
  const TileLayer layer(std::array{Sprite{.image = "four", .position = {50, 0}, .size = {2, 2}}});
  begin({8, 2});
  frame.tiles(TileLayer(std::array{Sprite{.size = {99, 99}}}));
  for (const int left : {0, 4}) {
    Frame& inset = frame.overlay().inset({{left, 0}, {4, 2}});
    inset.set_camera({.center = {left == 0 ? 51.0F : 49.0F, 0}, .height = 2});
    inset.tiles(layer);
    if (left == 4) inset.set_background(colors::black);
  }
  EXPECT_EQ(letters(), "rg##..rg/by##..by");
}

TEST_P(KnownPictures, insets_nest_and_are_cut_off_by_every_frame_around_them) {
  begin({5, 3});
  Frame& outer = frame.overlay().inset({{-1, 1}, {4, 9}});
  outer.set_background(blue);
  Frame& inner = outer.overlay().inset({{2, -1}, {9, 2}});
  inner.set_background(colors::white);
  inner.overlay().sprite({"four", {1, 0}, {2, 2}, 0, pivots::top_left});
  for (const PixelRect area :
       {PixelRect{{4, 0}, {2, 2}}, {{0, 0}, {-3, 2}}, {{2147483647, 0}, {9, 9}}}) {
    Frame& unseen = outer.overlay().inset(area);
    unseen.set_background(red);
    unseen.rectangle({{-9, -9}, {9, 9}}, red);
  }
  EXPECT_EQ(letters(), "...../b#b../bbb..");
}

TEST_P(KnownPictures, rounded_boxes_cover_the_areas_of_their_formulas) {
  const auto formula = [](double width, double height, double radius) {
    return width * height - (4 - pi) * radius * radius;
  };
  const Rect box{{20.25F, 20}, {100.25F, 70}};
  begin({120, 90});
  frame.overlay().rounded(box, 12, colors::white);
  EXPECT_NEAR(area(), formula(80, 50, 12), 1.5);
  begin({120, 90});
  frame.rounded(box, 1000, colors::white);
  EXPECT_NEAR(area(), formula(80, 50, 25), 1.5);
  begin({120, 90});
  frame.overlay().rounded_outline(box, 12, 3, colors::white);
  EXPECT_NEAR(area(), formula(80, 50, 12) - formula(74, 44, 9), 1.5);
}

TEST_P(KnownPictures, a_rounded_box_is_crisp_on_whole_pixels_and_blends_once) {
  begin({5, 5});
  frame.overlay().rounded_outline({{1, 1}, {5, 4}}, 0, 0, red);
  EXPECT_EQ(letters(), "...../.rrrr/.r..r/.rrrr/.....");
  begin({20, 20});
  frame.overlay().rounded({{}, {20, 20}}, 6, rgba(0xffffff80));
  const Image picture = render();
  for (int i = 3; i < 17; ++i) expect_close(picture.at(i, i), rgb(0x808080));
  EXPECT_EQ(picture.at(0, 0), colors::black);
}

TEST_P(KnownPictures, a_shadow_fades_across_its_edge_by_a_smooth_step) {
  begin({60, 60});
  frame.overlay().shadow({{15, 15}, {45, 45}}, 4, 8, colors::white);
  const Image picture = render();
  for (int x = 0; x < 30; ++x) {
    const double t = std::clamp((x + 0.5 - 7) / 16, 0.0, 1.0);
    EXPECT_NEAR(picture.at(x, 30).r, 255 * t * t * (3 - 2 * t), 1.01) << x;
  }
}

TEST_P(KnownPictures, the_ground_in_perspective_follows_the_pinhole_formula) {
  // A level eye 2 m up at the origin, looking north with a focal length of 60 pixels, sees the
  // ground at (2x / y, 120 / y) in the pixel that is x to the right of the middle and y below it.
  std::vector<Sprite> tiles;
  tiles.reserve(100);
  for (int i = 0; i < 100; ++i)
    tiles.push_back({"four", to_vec2({i % 10 * 2 - 9, i / 10 * 2 - 3}), {2, 2}});
  const TileLayer layer(tiles);
  for (const float roll : {0.0F, 0.4F}) {
    for (const bool as_layer : {false, true}) {
      frame.begin(atlas, {170, 130});
      Frame& inset = frame.overlay().inset({{7, 4}, {160, 120}});
      Camera camera = Camera::looking_at({0, 0, 2}, {0, 4, 2}, degrees(90));
      camera.roll = roll;
      camera.range = 8;
      inset.set_camera(camera);
      if (as_layer) inset.tiles(layer);
      for (const Sprite& tile : std::span(tiles).first(as_layer ? 0 : tiles.size()))
        inset.sprite(tile);
      const Image picture = render();
      int checked = 0;
      for (int i = 0; i < 160 * 120; ++i) {
        const Vec2 at = rotated(to_vec2({i % 160, i / 160}) - Vec2{79.5F, 59.5F}, -roll);
        const Vec2 ground{2 * at.x / at.y, 120 / at.y};
        const Color found = picture.at(7 + i % 160, 4 + i / 160);
        const Vec2 cell{std::floor(ground.x), std::floor(ground.y)};
        if (at.y < 9.9F || magnitude(ground.x) > 10.1F) {
          ASSERT_EQ(found, colors::black) << i;
        } else if (at.y < 10.1F || magnitude(ground.x) > 9.9F) {
          continue;
        } else if (Rect{{0.02F, 0.02F}, {0.98F, 0.98F}}.contains(ground - cell)) {
          const std::array quarters{blue, yellow, red, green};
          ASSERT_EQ(found,
                    quarters[(static_cast<int>(cell.x) & 1) + (static_cast<int>(cell.y) & 1) * 2])
              << i;
          ++checked;
        } else {
          ASSERT_NE(found, colors::black) << "a seam at " << i;
        }
      }
      EXPECT_GT(checked, 6000);
    }
  }
}

TEST_P(KnownPictures, an_upright_sprite_faces_the_camera_and_shrinks_with_distance) {
  frame.begin(atlas, {8, 8});
  frame.set_camera(Camera::looking_at({0, 0, 2}, {0, 4, 2}, degrees(90)));
  Sprite post{.image = "four",
              .position = {-1, 2},
              .size = {2, 2},
              .pivot = pivots::bottom,
              .upright = true};
  frame.sprite(post);
  post.position = {2, 4};
  post.elevation = 3;
  frame.sprite(post);
  post.position = {0, -4};  // behind the eye
  frame.sprite(post);
  EXPECT_EQ(letters(), "......../.....rg./.....by./......../rrgg..../rrgg..../bbyy..../bbyy....");

  frame.begin(atlas, {2, 2});
  frame.set_camera({.height = 2, .rotation = degrees(90)});
  frame.sprite({.image = "four", .size = {2, 2}, .upright = true});
  EXPECT_EQ(letters(), "rg/by");
}

TEST_P(KnownPictures, a_tilt_shortens_what_lies_level_by_its_cosine_and_lifts_what_is_raised) {
  const auto begin_tilted = [&](Int2 size, float height) {
    frame.begin(atlas, size);
    frame.set_camera({.height = height, .tilt = degrees(60)});
  };
  begin_tilted({100, 100}, 10);
  frame.disc({}, 4, colors::white, 7);
  EXPECT_NEAR(area(), pi * 40 * 40 / 2, 4);
  begin_tilted({100, 100}, 10);
  frame.triangle({-3, -2}, {4, -2}, {0.3F, 6}, colors::white);
  EXPECT_NEAR(area(), 70 * 80 / 2.0 / 2, 8);

  begin_tilted({4, 4}, 4);
  const float lift = 1 / std::sin(degrees(60));
  frame.sprite({.image = "four", .position = {-1, 0}, .size = {2, 4}, .elevation = lift});
  frame.tiles(TileLayer(std::array{Sprite{"four", {1, 20}, {2, 4}}}), {.elevation = -11 * lift});
  EXPECT_EQ(letters(), "rg../by../..rg/..by");
}

TEST_P(KnownPictures, huge_empty_and_non_finite_things_do_no_harm) {
  begin({3, 1});
  frame.rectangle(Rect::around({}, {1e7F, 1e7F}), blue);
  frame.sprite({.image = "four", .position = {NAN, 0}});
  frame.sprite({.image = "four", .size = {INFINITY, 1}});
  frame.sprite({.image = "four", .position = {1.5F, 0.5F}, .size = {0, 0}});
  frame.sprite({.image = "four", .rotation = NAN});
  frame.triangle({0, 0}, {1, 1}, {2, 2}, red);
  frame.disc({1, 1}, -1, red);
  frame.line({0, 0}, {NAN, 1}, 1, red);
  frame.tiles({});
  EXPECT_EQ(letters(), "bbb");
  begin({0, 0});
  frame.sprite({.image = "four"});
  EXPECT_TRUE(render().empty());
}

}  // namespace orrery::testing
