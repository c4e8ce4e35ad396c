// The map, the things in it, the foxes and their dust.
#include <orrery/assets/tiled/picture.hpp>

#include "animation.hpp"
#include "paint.hpp"

namespace platformer {
namespace {

void paint_glow(Frame& frame, Vec2 at, float radius, Color color) {
  for (const float part : {1.0F, 0.72F, 0.45F}) {
    frame.disc(at, radius * part, color.faded(0.1F), -1);
  }
}

void paint_things(Painting& painting, const PlatformLevel& level, const MapPicture& picture) {
  Frame& frame = painting.frame;
  const Entity lit = painting.current.resource<Progress>()->checkpoint;
  const float pulse = 1 + 0.06F * orrery::sin(seconds_since(painting, 0) * 3);
  painting.current.query<const Thing, const Position>().each([&](Entity entity, const Thing& thing,
                                                                 const Position& position) {
    if (thing.item >= level.items.size()) return;  // a replay of a level since edited
    if (painting.current.has<Animator>(entity)) return;
    const LevelItem& item = level.items[thing.item];
    const Vec2 moved = painting.position_of(entity, position).xy() - item.box.center();
    const Vec2 lamp{item.box.center().x, item.box.max.y - 0.5F};
    if (entity == lit) paint_glow(frame, lamp, 1.6F * pulse, palette::gold);
    if (thing.role == LevelRole::goal) paint_glow(frame, lamp, 2.6F * pulse, palette::gold);

    Sprite sprite{.position = item.box.center(), .size = item.box.size(), .tint = palette::gold};
    if (item.gid) {
      sprite = picture.sprite(item.gid, item.pose, painting.seconds() + item.box.min.x / 20);
    } else if (thing.role != LevelRole::moving) {
      return;  // a zone, which is not seen
    }
    if (thing.role == LevelRole::checkpoint && entity != lit) sprite.tint = rgb(0x9080b8);
    sprite.position += moved;
    sprite.z = -0.5F;
    frame.sprite(sprite);
  });
}

/// Puts the fox on its feet, whichever way is up.
void stand_hero(const Painting& painting, Appearance& fox, const Hero& /*hero*/, const Box& box,
                const Footing* footing) {
  const float up = -sign(painting.current.resource<Pull>()->acceleration.y);
  fox.sprite.position.y -= up * box.half().y;
  if (up < 0) fox.mirror(Flip::vertical);
  if (footing == nullptr || footing->since == 0) return;
  // It stretches as it leaves the ground, and squashes as it lands.
  const float fresh =
      1 - ease_out(Curve::quadratic, seconds_since(painting, footing->since) / 0.2F);
  const float stretch = 1 + fresh * (footing->standing ? -0.25F : 0.2F);
  fox.sprite.size = fox.sprite.size * Vec2{1 / stretch, stretch};
  // Only a corner of its box rests on a slope, which would leave its feet in the air.
  fox.sprite.position.y -= up * magnitude(footing->normal.x) * 0.35F;
}

void show_stars(const Painting& painting, Appearance& fox, const WalkerState& stride) {
  for (const float third : {0.0F, tau / 3, -tau / 3}) {
    const Vec2 orbit = direction(seconds_since(painting, 0) * 7 + third) * Vec2{0.5F, 0.15F};
    fox.overlay({.image = "star",
                 .position = stride.up.xy() * 1.2F + orbit,
                 .size = Vec2{4, 4} * dot_size,
                 .tint = palette::gold});
  }
}

}  // namespace

Image dyed_blue(Image fox) {
  constexpr std::array<std::pair<Color, Color>, 7> dyes{
      {{rgb(0xffab55), rgb(0xb4e4ff)},
       {palette::red_fur, palette::blue_fur},
       {rgb(0xc24a2c), rgb(0x3672d6)},
       {rgb(0x6b2a45), rgb(0x27357f)},
       {rgb(0xe5bfae), rgb(0xc3cfec)},
       {palette::cyan, rgb(0xffd23f)},  // the scarf
       {rgb(0x2f93c4), rgb(0xe0862b)}}};
  for (Color& pixel : fox.pixels()) {
    const auto dye = std::ranges::find(dyes, pixel, &std::pair<Color, Color>::first);
    if (dye != dyes.end()) pixel = dye->second;
  }
  return fox;
}

Result<> add_world(Scenes& scenes) {
  ORRERY_TRY_ASSIGN(const auto level, level_of(scenes));
  const bool is_pixel_art = level->placement.pixels_per_metre <= 48;
  ORRERY_TRY_ASSIGN(
      const MapPicture picture,
      MapPicture::make(level->map, scenes.atlas(),
                       {level->placement, is_pixel_art ? Filter::nearest : Filter::smooth}));
  ORRERY_TRY(load_sprite(scenes, "coin"));
  scenes.atlas().add(
      "star", pixel_art({"..#..", "..#..", "#####", "..#..", "..#.."}, {{'#', colors::white}}));

  scenes.add([level, picture](Painting& painting) {
    picture.draw(painting.frame, painting.seconds());
    paint_things(painting, *level, picture);
  });
  ORRERY_TRY(scenes.add(particle_painter(define_particles)));
  ORRERY_TRY(
      Looks().animated(define_figures).each(stand_hero).under("stunned", show_stars)(scenes));
  // Both figures come from one sheet. A frame is a part of its figure's image, and so is dyed too.
  ORRERY_TRY_ASSIGN(const auto sheet, scenes.assets().load("hero.png", load_image));
  scenes.atlas().add("blue fox", dyed_blue(*sheet));
  return {};
}

}  // namespace platformer
