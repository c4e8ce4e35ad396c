// The game's own look: tiles and tokens of 16 pixels, and water that is a material.
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/board/paint.hpp>
#include <orrery/plugins/bridges/paint.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/driving/paint.hpp>
#include <orrery/plugins/materials/paint_material.hpp>
#include <orrery/plugins/navigation/paint.hpp>
#include <orrery/plugins/selection/paint.hpp>
#include <orrery/ui/help.hpp>

#include "hills.hpp"

namespace hills {

struct Ripples {
  Vec2 corner;
};

namespace {

constexpr Color deep = rgb(0x3a7cc0);

Color ripples_on_cpu(const ShaderFragment& fragment) {
  const auto [inputs, seconds] = Material<Ripples>::fed(fragment);
  const Int2 texel{Grid::whole_below(fragment.uv.x * 16),
                   Grid::whole_below((1 - fragment.uv.y) * 16)};
  const Vec2 at = inputs.corner + (to_vec2(texel) + Vec2{0.5F, 0.5F}) / 16;
  const float first =
      orrery::sin(at.x * 3.1F + 2 * orrery::sin(at.y * 2.3F + seconds * 0.7F) + seconds * 1.4F);
  const float second = orrery::sin(at.y * 9 + at.x * 1.7F - seconds * 1.1F);
  return mix(deep, rgb(0xe6faff),
             first * second > 0.82F  ? 0.45F
             : first + second > 0.9F ? 0.1F
                                     : 0);
}

/// Flecks of that size, each with a lit top and a dark foot.
std::vector<Name> add_tiles(Atlas& atlas, std::string_view kind, Color color, Int2 fleck,
                            int flecks) {
  std::vector<Name> names;
  for (int variant = 0; variant < 6; ++variant) {
    Random random = hash_random(variant, flecks);
    Image image({16, 16}, color);
    for (int i = 0; i < flecks; ++i) {
      const Int2 at{random.integer(0, 16 - fleck.x), random.integer(0, 15 - fleck.y)};
      image.rectangle({at, fleck}, rgba(0xfffbd030))
          .rectangle({at + Int2{0, fleck.y}, {fleck.x, 1}}, rgba(0x10203030));
    }
    const std::string name = fmt::format("{} {}", kind, variant);
    atlas.add(name, image);
    names.emplace_back(name);
  }
  return names;
}

void add_tokens(Atlas& atlas) {
  const std::initializer_list<Swatch> palette{
      {'k', rgb(0x2a2028)}, {'w', rgb(0xf6f0e4)}, {'s', rgb(0xc4bcb4)}, {'b', rgb(0x9a6436)},
      {'B', rgb(0x64401f)}, {'y', rgb(0xf0c850)}, {'g', rgb(0x3f8a4c)}, {'G', rgb(0x24583a)},
      {'r', rgb(0xc84a3c)}, {'R', rgb(0x8e302c)}, {'f', rgb(0xf2c49a)}};
  atlas.add("goat", pixel_art({"        BB   ", "         kBk ", " k      kwwwk", "kwkkkkkkwwkwk",
                               " kwwwwwwwwwwk", " kwwwwwwwkksk", " kswwwwwsk k ", " kskssskskk  ",
                               " ksk k ksk   ", "  k     k    "},
                              palette));
  atlas.add("cart", pixel_art({"   kkkkk          ", "  kyyyyyk      k k", " kyywyyyyk    ksks",
                               "kyyyyyywyyk   kssk", "kBBBBBBBBBkkkkskss", "kbbbkkkbbbkssssskk",
                               "kbbkbBbkbBBBBsssk ", " kkkBkBkkkkssssk  ", "   kbBbk  kskksk  ",
                               "    kkk    k  k   "},
                              palette));
  atlas.add("shepherd", pixel_art({"   kkkk  BB ", "  kyyyyk B B", " kyyyyyykB  ", "  kffkfk B  ",
                                   "  kffffk B  ", " krrrrrrkB  ", " kRrrrrrff  ", " kfrrrrkkB  ",
                                   "  kRRRRk B  ", "  kBkkBk B  ", "  kk  kk B  "},
                                  palette));
  atlas.add("pine", pixel_art({"       GG       ", "      GggG      ", "      GggG      ",
                               "     GgggGG     ", "    GggggGGG    ", "     GGgGGG     ",
                               "    GggggGGG    ", "   GggggggGGG   ", "  GgggggggGGGG  ",
                               "    GGggGGGG    ", "   GggggggGGG   ", "  GggggggggGGG  ",
                               " GgggggggggGGGG ", "GGggGgggGgGGGGGG", " GGGGGGGGGGGGGG ",
                               "       bB       ", "       bB       ", "      kBBk      "},
                              palette));
  atlas.add("hut",
            pixel_art({"             kkk    ", "   kkkkkkkkkkkskkk  ", "  krrrrrrrrrrkskrRk ",
                       "  krrRrrrRrrrrrrrRk ", " krrrrrrrrrrRrrrrRRk", " krRrrrRrrrrrrrRrRRk",
                       "kRRRRRRRRRRRRRRRRRRk", " kkssssssssssssssskk", "  kwwBBBwwwwkkkwwsk ",
                       "  kwwByBwwwkbbbkwsk ", "  kwwBBBwwwkbbbkwsk ", "  kwwwwwwwwkbbykwsk ",
                       "  ksssssssskbbbkssk ", "  kkkkkkkkkkkkkkkkk "},
                      palette));
}

void paint_tokens(Painting& painting) {
  painting.frame.set_background(rgb(0x18202a));
  painting.current.query<const Position, const Token, Optional<const Stance>>().each(
      [&](Entity entity, const Position& position, const Token& token, const Stance* stance) {
        const Vec2 at = painting.position_of(entity, position).xy();
        const Vec2 size =
            to_vec2(painting.atlas.size_of(token.image)) / (stance != nullptr ? 14 : 13);
        const bool faces_left = magnitude(painting.angle_of(entity)) > pi / 2;
        painting.frame.line(at + Vec2{-size.x / 4, -0.3F}, at + Vec2{size.x / 3, -0.3F}, 0.24F,
                            rgba(0x0a102848), 20);
        painting.frame.sprite(
            {.image = token.image,
             .position = at + Vec2{0, (stance != nullptr ? stance->lift : 0) - 0.35F},
             .size = size,
             .pivot = pivots::bottom,
             .flip = faces_left ? Flip::horizontal : Flip::none,
             .tint = bears(painting.current, entity, "swimming") ? rgba(0x9cc8ffb0) : colors::white,
             .z = 100 - at.y});
      });
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  Atlas& atlas = scenes.atlas();
  add_tokens(atlas);
  const Material<Ripples> water(scenes, "water.frag", ripples_on_cpu);
  const auto shimmer = [water](Painting& painting, PaintedCell& cell) {
    water.draw(painting, cell.sprite, {to_vec2(cell.index)});
    cell.hidden = true;
    cell.ornaments = true;
  };
  scenes.add(look_at_board);
  ORRERY_TRY(
      board_painter({.images = {{"grass", add_tiles(atlas, "grass", rgb(0x8cc860), {1, 2}, 9)},
                                {"sand", add_tiles(atlas, "sand", rgb(0xf8e4a4), {1, 1}, 6)},
                                {"road", add_tiles(atlas, "road", rgb(0xdcb880), {2, 1}, 7)},
                                {"rock", add_tiles(atlas, "rock", rgb(0xb0a89c), {4, 2}, 5)},
                                {"snow", add_tiles(atlas, "snow", rgb(0xfafcff), {3, 1}, 3)},
                                {"water", add_tiles(atlas, "water", deep, {}, 0)}},
                     .functions = {{"water", shimmer}},
                     .shading = 0.45F,
                     .lines = colors::clear,
                     .held = rgba(0xffffff90)})(scenes));
  scenes.add(paint_bridges);
  scenes.add(route_painter({.selected_only = false}));
  scenes.add(paint_drivers);
  selection()(scenes);
  scenes.add(paint_tokens);
  camera_controls()(scenes);
  ui::help_bar({"Board",
                {{"WASD", "walk the shepherd"}, {"Space", "jump"}, {"Click", "select"}},
                [](const Painting&) {
                  return "Goats climb anything, the shepherd most slopes, and the cart hardly any";
                }})(scenes);
  return {};
}

}  // namespace hills
