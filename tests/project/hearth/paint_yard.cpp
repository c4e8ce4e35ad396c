// The yard, and all that is in it.
#include "game.hpp"

namespace hearth {
namespace {

constexpr float ground_z = -0.5F;
constexpr float glow_z = -0.25F;

Image warden_picture(Color cloak) {
  return pixel_art({"....cccc....", "...cccccc..y", "..ccffffc.yo", "..ccfkfkc.oo", "..ccffffc..w",
                    "...cccccc..w", "..cccccccffw", ".cccccccc..w", ".ccwwwwcc...", ".cccccccc...",
                    "..cccccc....", "..kk..kk...."},
                   {{'c', cloak},
                    {'f', rgb(0xf2cfa6)},
                    {'k', rgb(0x201820)},
                    {'w', rgb(0x6a4428)},
                    {'y', rgb(0xffe890)},
                    {'o', rgb(0xff9030)}});
}

void add_pictures(Atlas& atlas, const Players& players) {
  atlas.add("warden 0", warden_picture(players.color_of(0)));
  atlas.add("warden 1", warden_picture(players.color_of(1)));
  atlas.add("wolf", pixel_art({"..........d.d...", "..........ggg...", "l........gggyg..",
                               "gg.ddddddggggggk", ".gggggggggggll..", "..gggggggggl....",
                               "..gggllllggl....", "..gg.....gg.....", "..d.d....d.d...."},
                              {{'g', rgb(0xa0a8b8)},
                               {'d', rgb(0x646c80)},
                               {'l', rgb(0xe0e4ec)},
                               {'y', rgb(0xff4030)},
                               {'k', rgb(0x101018)}}));
  atlas.add("bale", pixel_art({".llblllblll.", "lllblllbllll", "yyybyyybyydy", "ydybydybyyyy",
                               "yyybyyybydyy", "yydbyyybyyyy", "dyybydybyyyd", ".ddbdddbddd."},
                              {{'l', rgb(0xf4dc80)},
                               {'y', rgb(0xdcb450)},
                               {'d', rgb(0xa88030)},
                               {'b', rgb(0x784820)}}));
  atlas.add("flame", pixel_art({"...r...", "...rr..", "..rrr..", ".rrorr.", ".roorr.", "rrooorr",
                                "rooyoor", "royyyor", ".oyyyo.", "..oyo.."},
                               {{'r', rgb(0xe84820)}, {'o', rgb(0xff9828)}, {'y', rgb(0xfff0a0)}}));
  Image glow({64, 64});
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      const float near = std::max(0.0F, 1 - length(to_vec2(Int2{x - 32, y - 32})) / 31);
      glow.at(x, y) = rgb(0xffa040).faded(0.4F * near * near);
    }
  }
  atlas.add("glow", glow, Filter::smooth);
}

float depth_at(Vec2 feet) { return 2 - feet.y / 100; }
float sway(const Painting& painting, float rate, float phase) {
  return sin(static_cast<float>(painting.seconds()) * rate + phase);
}

void paint_flame(Painting& painting, Vec2 foot, float height, float z) {
  const float flicker = sway(painting, 13, foot.x * 7 + foot.y * 11);
  painting.frame.sprite({.image = "flame",
                         .position = foot,
                         .size = Vec2{0.7F, 1 + 0.15F * flicker} * height,
                         .pivot = pivots::bottom,
                         .flip = flicker > 0 ? Flip::horizontal : Flip::none,
                         .z = z});
}

void paint_glow(Painting& painting, Vec2 at, float width) {
  const float size = width + 0.15F * sway(painting, 9, at.x);
  painting.frame.sprite({.image = "glow", .position = at, .size = {size, size}, .z = glow_z});
}

void paint_hearth(Painting& painting, Vec2 at, int embers) {
  painting.frame.ring(at, bare_radius, 0.06F, rgba(0xffffff30), ground_z);
  painting.frame.disc(at, 0.55F, rgb(0x281c1c), ground_z);
  for (int stone = 0; stone < 9; ++stone) {
    const float angle = static_cast<float>(stone) * 2 * pi / 9;
    painting.frame.disc(at + Vec2{cos(angle), sin(angle)} * 0.58F, 0.17F, rgb(0x9890a0), ground_z);
  }
  if (embers == 0) return;
  paint_flame(painting, at - Vec2{0, 0.3F}, 0.4F + 0.2F * static_cast<float>(embers), 1);
  paint_glow(painting, at, 2 + 2 * static_cast<float>(embers));
}

void paint_bale(Painting& painting, Vec2 at, const Fuel& fuel) {
  painting.frame.sprite({.image = "bale",
                         .position = at,
                         .size = {0.9F, 0.65F},
                         .tint = mix(colors::white, rgb(0x302828), fuel.burnt())});
  if (!fuel.is_alight()) return;
  painting.frame.ring(at, scare_radius, 0.04F, rgba(0xffb05080), ground_z);
  paint_glow(painting, at, 6);
}

void paint_walker(Painting& painting, Entity entity, Sprite sprite) {
  const Vec3 at = painting.position_of(entity).value_or(Vec3{});
  const Velocity* velocity = painting.current.get<Velocity>(entity);
  const Vec2 speed = velocity != nullptr ? velocity->xy() : Vec2{};
  const float hop = length(speed) > 0.3F ? 0.05F * sway(painting, 18, 0) : 0;
  sprite.position = {at.x, at.y + 0.15F + hop};
  sprite.flip = speed.x < -0.1F ? Flip::horizontal : Flip::none;
  sprite.z = depth_at(sprite.position);
  painting.frame.sprite(sprite);
  if (bears(painting.current, entity, "thieving")) paint_flame(painting, sprite.position, 0.5F, 3);
}

void paint_things(Painting& painting) {
  const World& world = painting.current;
  const Night* night = world.resource<Night>();
  if (night == nullptr) return;
  world.query<const Position, const Den>().each([&](const Position& at, const Den& den) {
    painting.frame.disc(at.xy(), 0.45F, rgb(0x0c0c14), ground_z);
    if (den.first_wave > night->wave || night->outcome == Outcome::won) return;
    for (const float eye : {-0.14F, 0.14F}) {
      painting.frame.disc(at.xy() + Vec2{eye, 0.05F}, 0.07F, rgb(0xff4030), ground_z);
    }
  });
  world.query<const Position, With<Hearth>>().each(
      [&](const Position& at) { paint_hearth(painting, at.xy(), night->embers); });
  world.query<const Position, const Fuel>().each(
      [&](const Position& at, const Fuel& fuel) { paint_bale(painting, at.xy(), fuel); });
  world.query<const Wolf>().each([&](Entity wolf, const Wolf&) {
    const bool is_bold = bears(world, wolf, "bold");
    paint_walker(painting, wolf,
                 {.image = "wolf",
                  .size = Vec2{1.2F, 0.7F} * (is_bold ? 1.35F : 1),
                  .tint = is_bold ? rgb(0x505878) : colors::white});
  });
  world.query<const Position, With<Warden>>().each([&](Entity warden, const Position& at) {
    const bool is_first = Players::of(world).owns(0, world, warden);
    paint_walker(painting, warden, {.image = is_first ? Name("warden 0") : Name("warden 1")});
    paint_glow(painting, at.xy(), 3);
  });
}

}  // namespace

Result<> add_yard(Scenes& scenes) {
  add_pictures(scenes.atlas(), Players::of(scenes.world()));
  // The flames need the pixel layer, which must come before all drawing.
  scenes.add(pixel_layer_painter({.shows_all = true}));
  scenes.add([](Painting& painting) { painting.frame.set_background(rgb(0x10141e)); });
  ORRERY_TRY(scenes.add(map_painter(level_file)));
  scenes.add(paint_things);
  if (scenes.world().resource<Blazes>() != nullptr) scenes.add(fire_painter());
  return {};
}

}  // namespace hearth
