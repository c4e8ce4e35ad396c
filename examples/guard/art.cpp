// Every picture, in the colours that it has under a lantern.
#include <orrery/core/random.hpp>
#include <orrery/plugins/board/cell_map.hpp>

#include "paint.hpp"

namespace guard {
namespace {

constexpr Color ink = rgb(0x1b1626);
constexpr Color stone = rgb(0x9a94a0);
constexpr Color mortar = rgb(0x57506a);
constexpr Color wood = rgb(0x9a6236);
constexpr Color dark_wood = rgb(0x5e3a24);
constexpr Color gold = rgb(0xffd04a);
constexpr Color red = rgb(0xd23c3c);

constexpr std::array<Swatch, 16> swatches{{{'#', ink},
                                           {'s', rgb(0xdfe6f0)},
                                           {'S', rgb(0x8f9ab4)},
                                           {'r', red},
                                           {'R', rgb(0x8e2434)},
                                           {'f', rgb(0xf4bc8e)},
                                           {'m', rgb(0x6b3f26)},
                                           {'g', gold},
                                           {'G', rgb(0xc98a26)},
                                           {'w', wood},
                                           {'W', dark_wood},
                                           {'t', rgb(0x3fc4b0)},
                                           {'T', rgb(0x23807e)},
                                           {'o', colors::white},
                                           {'y', rgb(0xfff4c0)},
                                           {'b', rgb(0xc9a56a)}}};

Image art(std::initializer_list<std::string_view> rows) {
  return pixel_art(std::span(rows.begin(), rows.size()), swatches);
}

Color shaded(Color color, float by) {
  return by < 0 ? mix(color, ink, -by) : mix(color, colors::white, by);
}

/// A texel of masonry in a running bond.
Color masonry(int x, int y, Int2 block, Color face, Color joint) {
  const int row = y / block.y;
  const int along = x + row % 2 * block.x / 2;
  if (y % block.y == 0 || along % block.x == 0) return joint;
  const float lit_edge = y % block.y == 1 ? 0.1F : 0;
  return shaded(face, hash_random(row, along / block.x).between(-0.2F, 0.05F) + lit_edge +
                          hash_random(x, y).between(-0.03F, 0.03F));
}

void build(Image& image, const PixelRect& area, float shade = 0) {
  for (int y = area.corner.y; y < area.corner.y + area.size.y; ++y) {
    for (int x = area.corner.x; x < area.corner.x + area.size.x; ++x) {
      image.rectangle({{x, y}, {1, 1}}, shaded(masonry(x, y, {10, 5}, stone, mortar), shade));
    }
  }
}

void build_battlement(Image& image, const PixelRect& wall, float shade) {
  build(image, wall, shade);
  image.rectangle({wall.corner, {wall.size.x, 1}}, shaded(stone, 0.3F));
  image.rectangle({wall.corner + Int2{0, 3}, {wall.size.x, 2}}, ink.faded(0.35F));
  for (int x = wall.corner.x; x < wall.corner.x + wall.size.x; x += 14) {
    build(image, {{x, wall.corner.y - 5}, {8, 5}}, shade);
    image.rectangle({{x, wall.corner.y - 6}, {8, 1}}, shaded(stone, 0.5F));
  }
}

void draw_ground(Image& image, int top, const World& world) {
  const auto is_paved = [&world, &map = *world.resource<CellMap>()](Vec2 place) {
    const auto* cell = world.get<GridCell>(map.cell_at(place));
    return cell != nullptr && cell->kind == Name("paving");
  };
  for (int y = top; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      // A stone is laid whole or not at all, which leaves the paths' edges ragged.
      const int shift = y / 5 % 2 * 4;
      const Int2 middle{(x + shift) / 8 * 8 - shift + 4, image.height() - (y / 5 * 5 + 2)};
      const Vec2 place = to_vec2(middle) * texel;
      const Vec2 at = to_vec2({x, y});
      const float patch = orrery::sin(at.x / 17 + 2 * orrery::sin(at.y / 11)) +
                          hash_random(x, y).between(-0.7F, 0.7F);
      image.at(x, y) = is_paved(place) ? masonry(x, y, {8, 5}, rgb(0xc2b49e), rgb(0x7c7062))
                                       : shaded(rgb(0x5f9a48), patch > 0.3F ? -0.1F : 0);
    }
  }
  Random random{5};
  for (int i = 0; i < 900; ++i) {
    const int x = random.integer(0, image.width() - 1);
    const int y = random.integer(top + 3, image.height() - 1);
    if (image.at(x, y).r > image.at(x, y).g) continue;  // a stone
    image.rectangle({{x, y - 1}, {1, 2}}, rgb(0x8cc45c))
        .rectangle({{x + 2, y}, {1, 1}}, rgb(0x3f7440));
    if (i % 14 == 0) image.rectangle({{x, y - 2}, {1, 1}}, colors::white);
  }
}

Image draw_backdrop(const World& world) {
  Image image(backdrop_texels);
  const int width = image.width();
  const int foot = image.height() - static_cast<int>(wall_foot / texel);
  for (int y = 0; y < foot; ++y) {
    image.rectangle({{0, y}, {width, 1}},
                    mix(rgb(0x14184a), rgb(0x6a6ad0), static_cast<float>(y - y % 3) / 34));
  }
  draw_ground(image, foot, world);
  build_battlement(image, {{0, 28}, {width, foot - 28}}, -0.1F);
  world.query<const Position, const Prop>().each([&](const Position& at, const Prop& prop) {
    if (prop.picture != Name("gate") && prop.picture != Name("vault")) return;
    const int left = static_cast<int>(clamp_number(at.x / texel, 0, 1000)) - 46;
    image.rectangle({{left - 2, 28}, {98, foot - 28}}, ink.faded(0.45F));
    build_battlement(image, {{left, 11}, {92, foot - 11}}, 0.05F);
    for (const int x : {10, 80}) image.rectangle({{left + x, 20}, {2, 8}}, ink);
  });
  for (int y = 0; y < 6; ++y) image.rectangle({{0, foot}, {width, 1 + y}}, ink.faded(0.1F));
  build_battlement(image, {{0, image.height() - 15}, {width, 15}}, -0.2F);
  return image;
}

Image draw_arch(Int2 size, Color inside) {
  Image image(size);
  const int half = size.x / 2;
  const Vec2 middle = to_vec2({half, half});
  for (const auto& [inset, color] : {std::pair(0, ink), {1, shaded(stone, 0.3F)}, {4, inside}}) {
    image.disc(middle, middle.x - static_cast<float>(inset), color)
        .rectangle({{inset, half}, {size.x - 2 * inset, size.y}}, color);
  }
  return image;
}

/// Iron bars, or the joints of planks, over all that has the colour `inside`.
Image barred(Image image, Color inside, Color bar, int rows) {
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.at(x, y) == inside && (x % 5 == 1 || y % rows == 0)) image.at(x, y) = bar;
    }
  }
  return image;
}

Image draw_foliage(Int2 size, int trunk) {
  Image image(size);
  image.rectangle({{size.x / 2 - 3, size.y - 2 * trunk}, {6, 2 * trunk}}, dark_wood);
  const Vec2 half = to_vec2({size.x, size.y - trunk}) / 2;
  const float leaf = half.y / 2.2F;
  int layer = 0;
  for (const Color color : {rgb(0x1f4434), rgb(0x35743e), rgb(0x55a04a), rgb(0x86c85e)}) {
    Random random{static_cast<std::uint64_t>(size.x + layer)};
    const auto up = static_cast<float>(layer++);
    for (int i = 0; i < 46 - 7 * layer; ++i) {
      const Vec2 at = random.in_disc(1 - up / 12) * (half - Vec2{leaf, leaf});
      image.disc(half + at - Vec2{up / 2, up * leaf / 5}, leaf * (1 - up / 4), color);
    }
  }
  return image;
}

Image draw_shelter(int width, int height) {
  Image image({width, height});
  for (const int x : {2, width - 5}) {
    image.rectangle({{x, 6}, {3, height}}, dark_wood).rectangle({{x, 6}, {1, height}}, wood);
  }
  for (int y = 0; y < 8; ++y) {
    image.rectangle({{7 - y, y}, {width - 14 + 2 * y, 1}}, shaded(red, y % 3 == 1 ? -0.5F : -0.2F));
  }
  return image;
}

void draw_props(Atlas& atlas) {
  atlas.add("gate", barred(draw_arch({48, 42}, rgb(0x1c2048)), rgb(0x1c2048), rgb(0x7a7f96), 6));
  atlas.add("vault", barred(draw_arch({32, 36}, wood), wood, dark_wood, 13));
  atlas.add("tree", draw_foliage({44, 50}, 11));
  atlas.add("bush", draw_foliage({22, 14}, 0));
  atlas.add("belfry", draw_shelter(30, 36));
  Image well = draw_shelter(26, 32);
  well.rectangle({{12, 8}, {1, 12}}, rgb(0xc9a56a)).rectangle({{10, 14}, {5, 4}}, wood);
  build(well, {{0, 20}, {26, 12}});
  atlas.add("well", well.rectangle({{3, 21}, {20, 3}}, rgb(0x1c2c58)));
  atlas.add("crate", Image({15, 15}, ink)
                         .rectangle({{1, 1}, {13, 4}}, shaded(wood, 0.2F))
                         .rectangle({{1, 6}, {13, 8}}, wood)
                         .rectangle({{3, 8}, {9, 4}}, dark_wood)
                         .rectangle({{7, 8}, {1, 4}}, wood));
  atlas.add("barrel", art({"..#########..", ".#bbbbbbbbb#.", ".#bwwwwwwwb#.", "#W#########W#",
                           "#SsSSSSSSSSS#", "#wbwWwwWwwWW#", "#wbwWwwWwwWW#", "#wbwWwwWwwWW#",
                           "#wbwWwwWwwWW#", "#wbwWwwWwwWW#", "#SsSSSSSSSSS#", ".#wwWwwWwWW#.",
                           ".#wwWwwWwWW#.", "..#########.."}));
  atlas.add("chest", art({"....ggyg.gg.......", "..gGggggggygGg....", ".gyggGgggGggggg...",
                          "##################", "#gwwwwwwwwwwwwwwg#", "#gwwwww#gg#wwwwwg#",
                          "#GWWWWW#gG#WWWWWG#", "#gwwwwww##wwwwwwg#", "#gwwwwwwwwwwwwwwg#",
                          "#GWWWWWWWWWWWWWWG#", "##################"}));
  atlas.add_part("robbed chest", "chest", {{0, 3}, {18, 8}}).value();
  atlas.add("drain", art({"....SSSSSSSSSS....", "..SSssssssssssSS..", ".Sss##########ssS.",
                          "Ss####w####w####sS", "Ss####wwwwww####sS", "Ss####W####W####sS",
                          ".Sss##WWWWWW##ssS.", "..SSssssssssssSS..", "....SSSSSSSSSS...."}));
  atlas.add("bell", art({".....##.....", "....#gg#....", "...#gygG#...", "..#gyggGG#..",
                         "..#gyggGG#..", "..#gyggGG#..", "..#ggggGG#..", ".#gyggggGG#.",
                         "#gggggggGGG#", "############", ".....GG.....", ".....b......",
                         ".....b......", ".....b......", ".....b......", ".....r......"}));
  atlas.add("banner",
            art({"WWWWWWWWWWWW", ".rrrrrrrrrR.", ".rrrrrrrrrR.", ".rrrrrrrrrR.", ".rrgrggrgrR.",
                 ".rrggggggrR.", ".rrrggggrrR.", ".rrrggggrrR.", ".rrrgRRgrrR.", ".rrggRRggrR.",
                 ".rrrrrrrrrR.", ".rrrrrrrrrR.", ".rrrrrrrrrR.", ".rrrrrrrrrR.", ".rrrr..rrrR.",
                 ".rrr....rrR.", ".rr......rR.", ".r........R."}));
  atlas.add("torch", art({"#SSS#", ".#w#.", ".#w#.", ".#W#.", "..#.."}));
  atlas.add("lantern", art({"..#..", ".###.", "#gyg#", "#yyy#", "#gyg#", ".###."}));
  atlas.add("sack", art({"..gyg...", "..#g#...", ".#bbb#..", "#bbbbb#.", "#bbgbbw#", "#bgggbw#",
                         "#bbgbww#", ".######."}));
  atlas.add("moon", Image({14, 14})
                        .disc({7, 7}, 7, rgb(0xf2f0dc))
                        .disc({5, 5}, 2, rgb(0xd0d0c8))
                        .disc({9, 9.5F}, 1.5F, rgb(0xd0d0c8)));
}

/// Down to the hips. The painter adds the legs.
void draw_people(Atlas& atlas) {
  const Image tunic = art({"..#SrrrrS#..", ".#srrggrrs#.", "#SsrggggrsS#", "#SSrrggrRSS#",
                           "#ffWWggWWff#", ".##rrrrrR##.", "..#rrrrRR#..", "..########.."});
  const Image helmet = art({".....rr.....", "....#rR#....", "...#ssSS#...", "..#sossSS#..",
                            "..#ssssSS#..", "#ssssssSSSS#"});
  const auto sentry = [&](std::initializer_list<std::string_view> face) {
    return Image({12, 18}).paste(helmet, {}).paste(art(face), {0, 6}).paste(tunic, {0, 10});
  };
  atlas.add("sentry front",
            sentry({".##########.", "..#f#ff#f#..", "..#ffffff#..", "..#mmffmm#.."}));
  atlas.add("sentry side",
            sentry({".##########.", "..#SSff#f#..", "..#SSfffff#.", "..#SSffmm#.."}));
  atlas.add("sentry back",
            sentry({".##########.", "..#SsSsSS#..", "..#sSsSSS#..", "..#SsSsSS#.."}));

  const Image cloak =
      art({"....###.....", "...#ttt##...", "..#ttttTT#..", ".#ttttttTT#.", ".#ttttttTT#.",
           ".#ttttttTT#.", ".#tttttTTT#.", "..#ttTTTT#..", ".#tt#TT#TT#.", "#ttttttTTTT#",
           "#ttttttTTTT#", "#tttttTTTTT#", ".#t#ttTT#T#.", "..########.."});
  const Image mask = art({"######", "#o##o#", "#o##o#", ".ffff."});
  atlas.add("thief back", cloak);
  atlas.add("thief front", Image(cloak).paste(mask, {3, 3}));
  atlas.add("thief side", Image(cloak).paste(mask, {4, 3}));
}

}  // namespace

void draw_pictures(Scenes& scenes) {
  scenes.atlas().add("backdrop", draw_backdrop(scenes.world()));
  draw_props(scenes.atlas());
  draw_people(scenes.atlas());
}

}  // namespace guard
