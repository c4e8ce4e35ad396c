// Scenes that the tests of both renderers draw.
#pragma once

#include <array>
#include <vector>

#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>

namespace orrery::testing {

/// Every pixel is random. Unless `opaque`, so is its alpha, from 1 up.
inline Image noise_image(Int2 size, std::uint64_t seed, bool opaque = true) {
  Random random{seed};
  Image image(size);
  for (Color& pixel : image.pixels()) {
    pixel = rgba(static_cast<std::uint32_t>(random.bits()) | (opaque ? 0xff : 1));
  }
  return image;
}

/// One metre is one pixel, and the origin is the picture's bottom left corner.
inline void begin_in_pixels(Frame& frame, const Atlas& atlas, Int2 size) {
  frame.begin(atlas, size);
  frame.set_camera(Camera::showing({{}, to_vec2(size)}, size));
}

inline Atlas busy_atlas() {
  Atlas atlas;
  atlas.add("sheet", noise_image({32, 16}, 1));
  atlas.add_part("left", "sheet", {{0, 0}, {16, 16}}).value();
  atlas.add_part("right", "sheet", {{16, 0}, {16, 16}}).value();
  atlas.add("veil", noise_image({9, 13}, 2, false));
  atlas.add("soft", Image({12, 12}).disc({6, 6}, 5, rgb(0x40c0ff)), Filter::smooth);
  atlas.add("arrow", pixel_art({"..#..", ".###.", "#####", "..o..", "..oo."},
                               {{'#', rgb(0xffd23c)}, {'o', rgb(0xe04040)}}));
  return atlas;
}

/// Some of everything, at random, in 320x200 pixels.
inline void paint_busy_scene(Frame& frame, const Atlas& atlas, std::uint64_t seed, float tilt = 0,
                             float field_of_view = 0) {
  Random random{seed};
  const auto color = [&] { return rgba(static_cast<std::uint32_t>(random.bits()) | 0x80); };
  const auto point = [&] { return random.within({{-9, -6}, {9, 6}}); };
  const auto depth = [&] { return static_cast<float>(random.integer(-2, 2)); };
  frame.begin(atlas, {320, 200});
  frame.set_background(seed % 2 == 0 ? rgb(0x203040) : rgba(0x20304060));
  frame.set_camera(
      {random.in_disc(1), random.between(8, 14), seed % 3 == 0 ? 0.4F : 0, tilt, field_of_view});

  std::vector<Sprite> tiles;
  tiles.reserve(600);
  for (int i = 0; i < 600; ++i) {
    tiles.push_back({.image = random.chance(0.5F) ? Name("left") : Name("right"),
                     .position = to_vec2({i % 100 - 50, i / 100 - 8}),
                     .flip = static_cast<Flip>(random.below(8))});
  }
  frame.tiles(TileLayer(tiles), {.scale = 0.7F, .tint = rgba(0xffe0c0e0), .z = -1});

  constexpr std::array<Name, 5> images{"left", "veil", "soft", "arrow", ""};
  for (int i = 0; i < 60; ++i) {
    frame.sprite({images[i % images.size()], point(), random.within({{0.3F, 0.3F}, {2, 2}}),
                  i % 2 == 0 ? random.between(-7, 7) : 0, random.within({{}, {1, 1}}),
                  static_cast<Flip>(random.below(8)), i % 3 == 0 ? color() : colors::white, depth(),
                  static_cast<float>(i % 4), tilt != 0 && i % 7 < 3});
  }
  for (int i = 0; i < 4; ++i) {
    const std::array at{point(), point(), point(), point()};
    const std::array paint{color(), color(), color(), color(), color()};
    frame.disc(at[0], 0.8F, paint[0], depth());
    frame.ring(at[1], 1.2F, 0.1F * static_cast<float>(i), paint[1], depth());
    frame.line(at[0], at[2], 0.08F * static_cast<float>(i), paint[2], depth());
    frame.triangle(at[3], at[3] + Vec2{2, 0.3F}, at[3] + Vec2{0.5F, 1.7F}, paint[3], depth());
    frame.outline(Rect::around(at[2], {2, 1}), 0.1F, paint[4], depth());
  }
  frame.text("in the world", {0, 0}, {.height = 1, .pivot = pivots::center, .z = 3});
  frame.overlay().rectangle({{4, 4}, {150, 30}}, rgba(0x000000a0));
  frame.overlay().text("Coins: 12", {10, 8}, {.shadow = colors::black});
  Frame& inset = frame.overlay().inset({{random.integer(200, 280), 130}, {90, 90}});
  inset.set_background(color());
  inset.set_camera({.height = 6, .rotation = 1});
  inset.sprite({.image = "veil", .size = {4, 9}});
  inset.overlay().shadow({{8, 10}, {60, 50}}, 9, 7, color());
  inset.rounded({{-2, -1}, {1, 1}}, 0.4F, color());
  inset.rounded_outline({{-1, -2}, {2, 2}}, 0.7F, 0.2F, color());
  frame.finish();
}

}  // namespace orrery::testing
