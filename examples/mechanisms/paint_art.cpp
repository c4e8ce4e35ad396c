// The sprites. Each is 16 pixels square.
#include "paint.hpp"

namespace mechanisms {
namespace {

constexpr std::array<Swatch, 19> swatches{{
    {'#', palette::ink},  {'b', rgb(0x3c78d8)}, {'B', rgb(0x28509c)}, {'c', rgb(0x78b0f8)},
    {'s', rgb(0xf8c898)}, {'r', palette::red},  {'R', rgb(0x9c2838)}, {'w', rgb(0xf0ead8)},
    {'W', rgb(0xb0a898)}, {'g', palette::gold}, {'G', rgb(0xc08420)}, {'o', rgb(0xc08850)},
    {'O', rgb(0x8c5a34)}, {'d', rgb(0x5a3824)}, {'i', rgb(0xa8b0c8)}, {'I', rgb(0x666c88)},
    {'j', rgb(0x40425c)}, {'t', palette::teal}, {'T', rgb(0x248c88)},
}};

/// The rows are the lowest of the sprite.
Image art(std::initializer_list<std::string_view> rows) {
  const Image drawn = pixel_art(std::span(rows), swatches);
  return Image({16, 16}).paste(drawn, {0, 16 - drawn.height()});
}

/// A block of stone with a lit top, a shaded foot and some grain.
void lay_stone(Image& image, PixelRect block, Color color, Random& random) {
  const auto [corner, size] = block;
  image.rectangle(block, mix(color, palette::ink, random.between(0, 0.16F)));
  image.rectangle({corner, {size.x, 1}}, colors::white.faded(0.11F));
  image.rectangle({corner + Int2{0, size.y - 1}, {size.x, 1}}, palette::ink.faded(0.14F));
  for (int grain = 0; grain < size.x * size.y / 36; ++grain) {
    const Int2 at{random.integer(0, size.x - 2), random.integer(1, size.y - 1)};
    image.rectangle({corner + at, {2, 1}}, palette::ink.faded(0.1F));
  }
}

Image flagstones(int variant) {
  constexpr Color stone = rgb(0x6c6884);
  Random random = hash_random(variant);
  Image image({16, 16}, rgb(0x423e58));
  if (variant % 4 == 0) {
    for (const Int2 corner : {Int2{0, 0}, {8, 0}, {0, 8}, {8, 8}})
      lay_stone(image, {corner, {7, 7}}, stone, random);
  } else if (variant % 4 == 1) {
    for (const int y : {0, 8}) lay_stone(image, {{0, y}, {15, 7}}, stone, random);
  } else {
    lay_stone(image, {{0, 0}, {15, 15}}, stone, random);
  }
  for (int tuft = 0; variant >= 14 && tuft < 9; ++tuft) {
    image.rectangle({{random.integer(8, 14), random.integer(11, 15)}, {2, 1}}, rgba(0x58804cb0));
  }
  return image;
}

Image bricks(int variant) {
  Random random = hash_random(variant, 1);
  Image image({16, 16}, rgb(0x40344c));
  for (int row = 0; row < 4; ++row) {
    for (int x = row % 2 * -4; x < 16; x += 8)
      lay_stone(image, {{x, row * 4}, {7, 3}}, rgb(0x94787c), random);
  }
  return image.rectangle({{0, 13}, {16, 3}}, palette::ink.faded(0.25F));
}

void add_figures(Atlas& atlas) {
  // clang-format off
  atlas.add("hero south", art({
      ".......##.......",
      ".....##cb##.....",
      "....#ccbbbb#....",
      "...#cbbbbbbB#...",
      "...#bb####bB#...",
      "...#b#ssss#B#...",
      "...#bs#ss#sB#...",
      "...#bs#ss#sB#...",
      "....#ssssss#....",
      "...#rrrrrrrR#...",
      "..#bbbbbbrRBB#..",
      "..#s#bbbbbR#s#..",
      "...##OOggOO##...",
      "....#bbbbBB#...."}));
  atlas.add("hero north", art({
      ".......##.......",
      ".....##cb##.....",
      "....#ccbbbb#....",
      "...#cbbbbbbB#...",
      "...#cbbbbbbB#...",
      "...#bbbbbbbB#...",
      "...#bbbbbbBB#...",
      "...#BbbbbBBB#...",
      "....#BBBBBB#....",
      "...#rrrrrrrR#...",
      "..#bb#oooO#BB#..",
      "..#s##oggO##s#..",
      "...###OOOO###...",
      "....#bbbbBB#...."}));
  atlas.add("hero east", art({
      "....###.........",
      "...#ccb####.....",
      "....#cbbbbb#....",
      "...#cbbbbbbb#...",
      "...#bbbb#####...",
      "...#bbb#ssss#...",
      "...#bbBsss#s#...",
      "...#BbBsss#s#...",
      "....#BB#sss#....",
      "..#rRrrrrrr#....",
      "..##oO#bbbb#....",
      "...#oO#bbss#....",
      "....##OOOOg#....",
      "....#bbbbBB#...."}));
  atlas.add("guard", art({
      ".....######...#.",
      "....#iiiiII#.#i#",
      "...#iiiiiIII##i#",
      "...#wwwwwwwW##i#",
      "...#w##ww##W##i#",
      "...#w#rwwr#W##i#",
      "...#www##wwW##i#",
      "....#w#ww#W#.#i#",
      "....########.#i#",
      "...#w#wwww#W#GgG",
      "..#w###wW###Ww#.",
      "..#w##wwwW####d#",
      "...#.#RrrR#...#.",
      ".....#RrRR#....."}));
  // clang-format on
}

void add_furniture(Atlas& atlas) {
  // clang-format off
  atlas.add("crate", art({
      ".##############.",
      "#ioooooooooooOi#",
      "#oOOOOOOOOOOOOO#",
      "#ooooooooooooOO#",
      "#oOOOOOOOOOOOOO#",
      "#ioooooooooooOi#",
      "#dddddddddddddd#",
      "#IOOOOOOOOOOOOI#",
      "#OdoOddddddOodO#",
      "#OddoOOddOOoddO#",
      "#OddddoOOoddddO#",
      "#OddddOOoOddddO#",
      "#OddOOoddoOOddO#",
      "#OdOoddddddoOdO#",
      "#IOOOOOOOOOOOOI#",
      ".##############."}));
  atlas.add("chest", art({
      "..############..",
      ".#gGooooooooGg#.",
      "#gGooooooooooGg#",
      "#gGOOOOOOOOOOGg#",
      "#gGOOOOOOOOOOGg#",
      "#gggggg##gggggg#",
      "#######gg#######",
      "#gGOOO#gG#OOOGg#",
      "#gGOOOO##OOOOGg#",
      "#gGddddddddddGg#",
      "#GGGGGGGGGGGGGG#",
      ".##############."}));
  atlas.add("chest open", art({
      "..############..",
      ".#gggggggggggg#.",
      ".#GddddddddddG#.",
      ".#GddddddddddG#.",
      ".#GdddgwgddddG#.",
      ".###ggggGgtg###.",
      "#ggrgGgwggggGgg#",
      "#gGgggggGggwggG#",
      "################",
      "#gGOOO#gG#OOOGg#",
      "#gGOOOO##OOOOGg#",
      "#gGddddddddddGg#",
      "#GGGGGGGGGGGGGG#",
      ".##############."}));
  atlas.add("banner", art({
      "..GggggggggggG..",
      "...#RrrrrrrR#...",
      "...#RrrggrrR#...",
      "...#RrgrrgrR#...",
      "...#RrgrrgrR#...",
      "...#RrrggrrR#...",
      "...#RrrrrrrR#...",
      "...#Rrr##rrR#...",
      "...#Rr#..#rR#...",
      "...###....###..."}));
  atlas.add("torch", art({
      ".....#iiII#.....",
      "......#Ij#......",
      "......#oO#......",
      "......#oO#......",
      ".......##......."}));
  // clang-format on
}

void add_mechanisms(Atlas& atlas) {
  // clang-format off
  atlas.add("lever", art({
      ".....######.....",
      "...##iiiiII##...",
      "..#iiI####IIj#..",
      ".#iIIIIrrIIIjj#.",
      "#iIIIIIRRIIIIjj#",
      "#jjjjjjjjjjjjjj#",
      ".##############."}));
  atlas.add("handle", art({
      "......####......",
      ".....#wrrR#.....",
      ".....#rrrR#.....",
      ".....#rrRR#.....",
      "......####......",
      "......#oO#......",
      "......#oO#......",
      "......#oO#......",
      "......#oO#......",
      "......#oO#......",
      "......#oO#......",
      "......#oO#......"}));
  atlas.add("plate", art({
      "..iiiiiiiiiiii..",
      ".iiIIIIIIIIIIij.",
      ".iIIIIIttIIIIIj.",
      ".iIIIItTTtIIIIj.",
      ".iIIItTIITtIIIj.",
      ".iIItTIttITtIIj.",
      ".iIITtITTItTIIj.",
      ".iIIITtIItTIIIj.",
      ".iIIIITttTIIIIj.",
      ".iIIIIITTIIIIIj.",
      ".iiIIIIIIIIIIij.",
      "..jjjjjjjjjjjj.."}));
  // clang-format on

  Image leaf({8, 16}, rgb(0x3c2618));
  for (int y = 0; y < 16; y += 4) {
    leaf.rectangle({{0, y}, {7, 3}}, rgb(y % 8 == 0 ? 0xa87444 : 0x98663c))
        .rectangle({{0, y}, {7, 1}}, colors::white.faded(0.12F));
  }
  for (const int y : {2, 11}) {
    leaf.rectangle({{0, y}, {5, 2}}, rgb(0x248c88)).rectangle({{0, y}, {4, 1}}, palette::teal);
  }
  atlas.add("leaf", leaf);
}

}  // namespace

void add_art(Scenes& scenes) {
  Atlas& atlas = scenes.atlas();
  for (int variant = 0; variant < 16; ++variant) {
    atlas.add(fmt::format("floor {}", variant), flagstones(variant));
    atlas.add(fmt::format("bricks {}", variant), bricks(variant));
  }
  add_figures(atlas);
  add_furniture(atlas);
  add_mechanisms(atlas);
}

}  // namespace mechanisms
