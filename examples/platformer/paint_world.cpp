// The map, the things in it, the fox and its puffs.
#include <orrery/assets/tiled/picture.hpp>

#include "paint.hpp"

namespace platformer {
namespace {

/// The frames of hero.png, from the left.
constexpr std::array<std::string_view, 15> poses{"stand", "breathe", "blink",   "run 1",   "run 2",
                                                 "run 3", "run 4",   "run 5",   "run 6",   "rise",
                                                 "fall",  "climb 1", "climb 2", "stunned", "cheer"};
constexpr int pose_side = 24;

/// Which of `count` frames shows, when `turns` is how many times they have all gone round.
std::size_t cycle(float turns, int count) {
  return static_cast<std::size_t>(wrap(turns, 1) * static_cast<float>(count)) % count;
}

void paint_star(Frame& frame, Vec2 at, float arm, Color color) {
  frame.rectangle(Rect::around(at, {arm, dot_size}), color);
  frame.rectangle(Rect::around(at, {dot_size, arm}), color);
}

void paint_glow(Frame& frame, Vec2 at, float radius, Color color) {
  for (const float part : {1.0F, 0.72F, 0.45F}) {
    frame.disc(at, radius * part, color.faded(0.1F), -1);
  }
}

void paint_things(Painting& painting, const Level& level, const MapPicture& picture) {
  Frame& frame = painting.frame;
  const Entity lit = painting.current.resource<Progress>()->checkpoint;
  const float pulse = 1 + 0.06F * orrery::sin(seconds_since(painting, 0) * 3);
  painting.current.query<const Thing, const Position>().each([&](Entity entity, const Thing& thing,
                                                                 const Position& position) {
    if (thing.item >= level.items.size()) return;  // a replay of a level since edited
    const LevelItem& item = level.items[thing.item];
    const Vec2 moved = painting.position_of(entity, position).xy() - item.box.center();
    const Vec2 lamp{item.box.center().x, item.box.max.y - 0.5F};
    if (entity == lit) paint_glow(frame, lamp, 1.6F * pulse, palette::gold);
    if (thing.role == LevelRole::goal) paint_glow(frame, lamp, 2.6F * pulse, palette::gold);

    Sprite sprite{.position = item.box.center(), .size = item.box.size(), .tint = palette::gold};
    if (item.gid) {
      sprite = picture.sprite(item.gid, item.pose, painting.seconds() + item.box.min.x / 20);
    } else if (thing.role == LevelRole::coin) {
      sprite = {.image = "coin", .position = sprite.position};
    } else if (thing.role != LevelRole::moving) {
      return;  // a zone, which is not seen
    }
    if (thing.role == LevelRole::checkpoint && entity != lit) sprite.tint = rgb(0x9080b8);
    sprite.position += moved;
    sprite.z = -0.5F;
    frame.sprite(sprite);
  });
}

std::string_view pose_of(const Painting& painting, Entity hero, Vec2 at) {
  const World& world = painting.current;
  const Stride* stride = world.get<Stride>(hero);
  if (stride == nullptr) return "stand";  // before the first tick
  if (bears(world, hero, "stunned")) return "stunned";
  if (stride->climbing) return cycle(at.y / 1.5F, 2) == 0 ? "climb 1" : "climb 2";
  if (!world.get<Footing>(hero)->standing) {
    return dot(stride->velocity, stride->up) > 0 ? "rise" : "fall";
  }
  const float seconds = seconds_since(painting, 0);
  if (world.resource<Progress>()->finished && cycle(seconds * 2, 2) == 0) return "cheer";
  if (magnitude(stride->velocity.x) > 0.5F) return poses[3 + cycle(seconds * 2.6F, 6)];
  return cycle(seconds / 3, 24) == 13 ? "blink" : poses[cycle(seconds, 2)];
}

void paint_hero(Painting& painting) {
  const World& world = painting.current;
  const Entity hero = hero_of(world);
  const Vec2 at = painting.position_of(hero)->xy();
  const float up = -sign(world.resource<Pull>()->acceleration.y);
  Vec2 feet = at - Vec2{0, up * world.get<Box>(hero)->half().y};

  // It stretches as it leaves the ground, and squashes as it lands.
  float stretch = 1;
  if (const Footing* footing = world.get<Footing>(hero)) {
    const float fresh =
        1 - ease_out(Curve::quadratic, seconds_since(painting, footing->since) / 0.2F);
    if (footing->since > 0) stretch += fresh * (footing->standing ? -0.25F : 0.2F);
    // Only a corner of its box rests on a slope, which would leave its feet in the air.
    feet.y -= up * magnitude(footing->normal.x) * 0.35F;
  }
  painting.frame.sprite({.image = pose_of(painting, hero, at),
                         .position = feet - Vec2{0, up * dot_size},
                         .size = Vec2{1 / stretch, stretch} * (pose_side * dot_size),
                         .pivot = up > 0 ? pivots::bottom : pivots::top,
                         .flip = (world.get<Facing>(hero)->left ? Flip::horizontal : Flip::none) |
                                 (up > 0 ? Flip::none : Flip::vertical)});

  if (!bears(world, hero, "stunned")) return;
  for (const float third : {0.0F, tau / 3, -tau / 3}) {
    const Vec2 orbit = direction(seconds_since(painting, 0) * 7 + third) * Vec2{0.5F, 0.15F};
    paint_star(painting.frame, feet + Vec2{0, up * 1.2F} + orbit, 3 * dot_size, palette::gold);
  }
}

void paint_puff(Frame& frame, const Puff& puff, Vec2 at, float age) {
  const float spread = ease_out(Curve::cubic, age);
  const int motes = puff.kind == Puff::Kind::dust ? 2 : 10;
  for (int mote = 0; mote < motes; ++mote) {
    Random random = hash_random(puff.born, mote);
    const Vec2 way = direction(tau * static_cast<float>(mote) / 10) * random.between(0.6F, 1);
    if (puff.kind == Puff::Kind::sparkle || puff.kind == Puff::Kind::magic) {
      const bool magic = puff.kind == Puff::Kind::magic;
      const Color color = mote % 2 == 0 ? palette::cream : magic ? palette::cyan : palette::gold;
      paint_star(frame, at + way * (spread * (magic ? 1.8F : 1)), 6 * dot_size * (1 - age),
                 color.faded(3 - 3 * age));
    } else {
      const float aside = puff.kind == Puff::Kind::thud ? way.x * 0.9F : way.y * 0.4F;
      const Vec2 place = at + (Vec2{aside, 0} + puff.up * random.between(0.1F, 0.45F)) * spread;
      const float side = 3.5F * dot_size * (1 - age);
      frame.rectangle(Rect::around(place, {side, side}), palette::cream.faded(0.8F));
    }
  }
}

void paint_puffs(Painting& painting) {
  painting.current.query<const Puff, const Position>().each([&](const Puff& puff, Position at) {
    paint_puff(painting.frame, puff, at.xy(),
               clamp(seconds_since(painting, puff.born) / 0.6F, 0, 1));
  });
}

}  // namespace

Result<> add_world(Scenes& scenes) {
  ORRERY_TRY_ASSIGN(const auto level, level_of(scenes));
  const bool pixel_art = level->placement.pixels_per_metre <= 48;
  ORRERY_TRY_ASSIGN(
      const MapPicture picture,
      MapPicture::make(level->map, scenes.atlas(),
                       {level->placement, pixel_art ? Filter::nearest : Filter::smooth}));
  ORRERY_TRY(load_sprite(scenes, "coin"));
  ORRERY_TRY(load_sprite(scenes, "hero"));
  int left = 0;
  for (const std::string_view pose : poses) {
    ORRERY_TRY(scenes.atlas().add_part(pose, "hero", {{left, 0}, {pose_side, pose_side}}));
    left += pose_side;
  }

  scenes.add([level, picture](Painting& painting) {
    picture.draw(painting.frame, painting.seconds());
    paint_things(painting, *level, picture);
  });
  scenes.add(paint_puffs);
  scenes.add(paint_hero);
  return {};
}

}  // namespace platformer
