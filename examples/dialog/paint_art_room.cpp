// The room's pictures.
#include <orrery/core/random.hpp>

#include "paint.hpp"

namespace inn {
namespace {

constexpr Color beam = rgb(0x4a2c20);
constexpr std::array<Int2, 3> table_corners{{{22, 134}, {131, 144}, {240, 134}}};

/// With a lit top and a dark bottom edge.
void plank(Image& image, const PixelRect& area, Color color) {
  image.rectangle(area, color)
      .rectangle({area.corner, {area.size.x, 1}}, shaded(color, 0.2F))
      .rectangle({area.corner + Int2{0, area.size.y - 1}, {area.size.x, 1}}, shaded(color, -0.4F));
}

/// Blocks in a running bond.
void lay(Image& image, const PixelRect& area, Int2 block, Color color) {
  for (int y = 0; y < area.size.y; ++y) {
    for (int x = 0; x < area.size.x; ++x) {
      const int row = y / block.y;
      const int along = x + hash_random(row).integer(0, block.x);
      const bool joint = y % block.y == block.y - 1 || along % block.x == 0;
      const float grain = hash_random(row, along / block.x).between(-0.16F, 0.04F) +
                          hash_random(x / 3, y).between(-0.025F, 0.025F);
      image.at(area.corner.x + x, area.corner.y + y) = shaded(color, joint ? -0.45F : grain);
    }
  }
}

void draw_walls(Image& image) {
  for (int y = 0; y < floor_row; ++y) {
    for (int x = 0; x < image.width(); ++x) {
      image.at(x, y) = shaded(rgb(0xc9a578), hash_random(x / 2, y / 2).between(-0.05F, 0));
    }
  }
  for (int x = 0; x < image.width(); x += 8) {
    plank(image, {{x, 74}, {8, floor_row - 74}},
          shaded(wood, hash_random(x).between(-0.4F, -0.2F)));
    image.rectangle({{x, 74}, {1, floor_row - 74}}, ink.faded(0.4F));
  }
  plank(image, {{0, 72}, {image.width(), 3}}, wood);
  for (const int x : {0, 72, 140, 208, 314}) {
    image.rectangle({{x, 0}, {8, floor_row}}, ink.faded(0.2F))
        .rectangle({{x, 0}, {6, floor_row}}, beam)
        .rectangle({{x, 0}, {1, floor_row}}, shaded(beam, 0.15F));
    for (int step = 0; step < 12; ++step) {
      for (const int side : {-1, 1})
        image.rectangle({{x + 1 + side * step, 26 - step}, {4, 2}}, beam);
    }
  }
  lay(image, {{0, 0}, {image.width(), 10}}, {50, 5}, shaded(beam, -0.2F));
  plank(image, {{0, 10}, {image.width(), 6}}, beam);
  lay(image, {{0, floor_row}, {image.width(), image.height() - floor_row}}, {46, 7}, wood);
  image.rectangle({{0, floor_row}, {image.width(), 2}}, ink.faded(0.35F));
  for (const auto& [inset, color] :
       {std::pair(0, rgb(0xc99a48)), {1, rgb(0x8c2e36)}, {4, rgb(0xc99a48)}, {5, rgb(0x74242e)}}) {
    image.rectangle({{74 + inset, 101 + inset}, {96 - 2 * inset, 20 - 2 * inset}}, color);
  }
}

void draw_door_and_window(Image& image) {
  image.disc({30, 62}, 16, beam).rectangle({{14, 62}, {32, floor_row - 62}}, beam);
  image.disc({30, 62}, 13, wood).rectangle({{17, 62}, {26, floor_row - 62}}, wood);
  for (int x = 21; x < 43; x += 6) image.rectangle({{x, 51}, {1, floor_row - 51}}, beam);
  for (const int y : {62, 86}) plank(image, {{17, y}, {18, 3}}, rgb(0x4c4c5c));
  image.disc({39, 76}, 2, amber);

  plank(image, {{160, 36}, {34, 30}}, beam);
  for (int y = 0; y < 24; ++y) {
    image.rectangle({{163, 39 + y}, {28, 1}},
                    mix(rgb(0x1c2c6c), rgb(0x4c78c4), static_cast<float>(y) / 24));
  }
  image.disc({185, 44}, 3, cream);
  for (int drop = 0; drop < 22; ++drop) {
    Random random = hash_random(drop, 3);
    const int x = random.integer(163, 190);
    image.rectangle({{x, random.integer(39, 59)}, {1, 3}}, rgb(0xb0d0ff).faded(0.5F));
  }
  image.rectangle({{176, 39}, {2, 24}}, beam).rectangle({{163, 50}, {28, 1}}, beam);
  plank(image, {{158, 64}, {38, 3}}, wood);
}

void draw_hearth(Image& image) {
  const int x = hearth_column;
  lay(image, {{x - 18, 16}, {36, 42}}, {9, 5}, rgb(0x8e8488));
  lay(image, {{x - 26, 58}, {52, floor_row - 58}}, {11, 6}, rgb(0x9a8e8c));
  image.disc(to_vec2({x, 82}), 15, ink).rectangle({{x - 15, 82}, {30, floor_row - 82}}, ink);
  plank(image, {{x - 29, 55}, {58, 4}}, wood);
  plank(image, {{x - 29, floor_row}, {58, 3}}, rgb(0x857a7c));
  plank(image, {{x - 11, floor_row - 3}, {22, 3}}, beam);
  // A stuffed eel.
  plank(image, {{x - 15, 32}, {30, 12}}, beam);
  for (int along = 0; along < 23; ++along) {
    const float wave = 2 * orrery::sin(static_cast<float>(along) / 2.4F);
    image.disc(to_vec2({x - 11 + along, 38}) + Vec2{0, wave}, along > 19 ? 2.2F : 1.4F,
               rgb(0x6aa89c));
  }
  for (const int at : {-23, -17, 20}) plank(image, {{x + at, 49}, {4, 6}}, rgb(0xb8b4b0));
}

void draw_shelves(Image& image) {
  constexpr std::array glass{rgb(0x3f8a5c), rgb(0x9c3440), rgb(0xd49a3c), rgb(0x4868a8)};
  for (const int y : {40, 58}) {
    for (int x = 224; x < 286; x += 7) {
      Random random = hash_random(x, y);
      const int height = random.integer(6, 9);
      const Color color = glass[random.below(glass.size())];
      image.rectangle({{x, y - height}, {5, height}}, color)
          .rectangle({{x + 1, y - height - 3}, {2, 3}}, color)
          .rectangle({{x + 1, y - height + 1}, {1, height - 3}}, cream.faded(0.45F));
    }
    plank(image, {{220, y}, {72, 3}}, wood);
    image.rectangle({{221, y + 3}, {72, 2}}, ink.faded(0.2F));
  }
}

void draw_lanterns(Image& image) {
  const Image lantern =
      pixel_art({"..###..", ".#####.", "#ayyya#", "#yyyyy#", "#yyyyy#", "#ayyya#", ".#####."},
                {{'#', ink}, {'a', amber}, {'y', cream}});
  for (const int x : lantern_columns) {
    image.rectangle({{x, 16}, {1, 7}}, ink).paste(lantern, {x - 3, 23});
  }
}

void draw_furniture(Image& image) {
  for (const Int2 corner : table_corners) {
    image.rectangle({corner + Int2{-2, 24}, {62, 6}}, ink.faded(0.4F));
    for (const int x : {4, 50}) image.rectangle({corner + Int2{x, 14}, {4, 14}}, beam);
    image.rectangle({corner - Int2{1, 1}, {60, 18}}, ink);
    lay(image, {corner, {58, 12}}, {58, 4}, rgb(0xe0aa68));
    plank(image, {corner + Int2{0, 12}, {58, 4}}, rgb(0xb07844));
    for (const int x : {-15, 62}) {
      for (const int leg : {1, 8}) image.rectangle({corner + Int2{x + leg, 19}, {2, 8}}, beam);
      plank(image, {corner + Int2{x, 14}, {11, 5}}, rgb(0xd09a5c));
    }
    for (const int x : {11, 45}) {
      image.disc(to_vec2(corner + Int2{x, 6}), 4, rgb(0xc8c4c0))
          .disc(to_vec2(corner + Int2{x, 6}), 2.6F, rgb(0x8c9c48));
    }
    image.rectangle({corner + Int2{28, -2}, {3, 8}}, cream)
        .rectangle({corner + Int2{29, -6}, {1, 3}}, amber);
  }
}

/// Warm near the flames and dark far from them, in bands.
void light(Image& image) {
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const auto glow = [&](int column, int row, float reach) {
        return greater(0, 1 - length(to_vec2({x - column, y - row})) / reach);
      };
      float level = glow(hearth_column, 88, 105) + 0.6F * glow(255, 70, 90);
      for (const int column : lantern_columns) level += 0.8F * glow(column, 27, 62);
      for (const Int2 table : table_corners) level += 0.7F * glow(table.x + 29, table.y, 46);
      const float dither = (x + y) % 2 == 0 ? 0.12F : 0;
      level = lesser(static_cast<float>(static_cast<int>(level * 9 + dither)) / 9, 1);
      image.at(x, y) = image.at(x, y) * mix(rgb(0x4c4068), rgb(0xffeccc), level);
    }
  }
}

Image draw_counter() {
  Image image({100, 36});
  for (int x = 2; x < 98; x += 16) {
    plank(image, {{x, 16}, {16, 20}}, shaded(wood, -0.3F));
    plank(image, {{x + 3, 20}, {10, 12}}, shaded(wood, -0.5F));
  }
  plank(image, {{0, 13}, {100, 4}}, shaded(wood, 0.1F));
  image.disc({84, 6.5F}, 6.5F, beam).disc({84, 6.5F}, 5, wood).rectangle({{83, 7}, {2, 4}}, amber);
  plank(image, {{58, 7}, {12, 6}}, rgb(0x44404c));
  return image.rectangle({{59, 7}, {10, 1}}, rgb(0x9cb04c));
}

Image draw_table() {
  Image image({26, 16});
  image.rectangle({{11, 3}, {4, 12}}, beam);
  plank(image, {{6, 14}, {14, 2}}, beam);
  plank(image, {{0, 0}, {26, 3}}, wood);
  return image;
}

}  // namespace

void draw_room(Scenes& scenes) {
  Image room(room_texels);
  draw_walls(room);
  draw_door_and_window(room);
  draw_hearth(room);
  draw_shelves(room);
  draw_furniture(room);
  light(room);
  draw_lanterns(room);
  Atlas& atlas = scenes.atlas();
  atlas.add("room", room);
  atlas.add("counter", draw_counter());
  atlas.add("table", draw_table());
  atlas.add("mug", pixel_art({"fffff..", "sSSSSSS", "sSSSS.S", "sSSSSSS", "sSSSS.."},
                             {{'f', cream}, {'s', rgb(0xd0d0d8)}, {'S', rgb(0x9090a4)}}));
}

}  // namespace inn
