// The arena and all that is in it.
#include <orrery/core/random.hpp>

#include "paint.hpp"

namespace circlebomb {
namespace {

Color color_of(Breed breed) {
  return rgb(breed == Breed::dart ? 0xff5fa8 : breed == Breed::brute ? 0xa678ff : 0x7fe05a);
}

float ticks_in(const Painting& painting, const Age& age) {
  return greater(0, static_cast<float>(age.ticks - 1) + painting.fraction);
}

float life_of(const Painting& painting, const Age& age) {
  return ticks_in(painting, age) / static_cast<float>(age.span);
}

/// With a shadow, an outline and a lit side.
void draw_ball(Canvas& canvas, Vec2 at, float radius, Color color) {
  canvas.disc(at + Vec2{0.1F, -0.3F} * radius, radius * 1.12F, rgba(0x00000050), depth::marks);
  canvas.disc(at, radius + 0.06F, palette::ink, depth::things);
  canvas.disc(at, radius, mix(color, palette::ink, 0.3F), depth::things);
  canvas.disc(at + Vec2{-0.06F, 0.1F} * radius, radius * 0.86F, color, depth::things);
}

void draw_face(Canvas& canvas, Vec2 at, float radius, Vec2 looking, bool angry) {
  const Vec2 middle = at + (looking * 0.2F + Vec2{0, 0.14F}) * radius;
  const auto point = [&](float x, float y) { return middle + Vec2{x, y} * radius; };
  for (const float side : {-1.0F, 1.0F}) {
    const Vec2 eye = point(0.36F * side, 0);
    canvas.disc(eye, 0.3F * radius, colors::white, depth::things);
    canvas.disc(eye + looking * 0.12F * radius, 0.16F * radius, palette::ink, depth::things);
    canvas.line(point(0, angry ? -0.46F : -0.54F), point(0.22F * side, angry ? -0.56F : -0.44F),
                0.11F * radius, palette::ink, depth::things);
    if (!angry) continue;
    canvas.line(point(0.1F * side, 0.17F), point(0.62F * side, 0.4F), 0.17F * radius, palette::ink,
                depth::things);
  }
}

void aim_camera(Painting& painting) {
  float shake = 0;
  for (auto [entity, blast, age] : painting.current.query<const Blast, const Age>()) {
    shake = greater(shake, 0.04F * blast.reach * (1 - ticks_in(painting, age) / 14));
  }
  const Vec2 size = to_vec2(painting.frame.size());
  const Vec2 jolt = hash_random(painting.current.resource<Time>()->tick).direction() * shake;
  painting.feed.aimed = true;
  painting.feed.camera = {.center = screen / 2 + jolt,
                          .height = greater(screen.y, screen.x * size.y / size.x)};
  painting.frame.set_camera(painting.feed.camera);
}

void paint_ground(Frame& frame) {
  constexpr Int2 tiles{20, 10};
  const Vec2 tile = (arena.max - arena.min) / to_vec2(tiles);
  frame.set_background(palette::night);
  frame.rectangle(arena, rgb(0x27234d), depth::floor);
  for (int y = 0; y < tiles.y; ++y) {
    for (int x = y % 2; x < tiles.x; x += 2) {
      const Vec2 corner = arena.min + tile * to_vec2({x, y});
      frame.rectangle({corner, corner + tile}, rgb(0x2c2856), depth::floor);
    }
  }
  for (const float radius : {2.2F, 5.5F}) {
    frame.ring(arena.center(), radius, 0.1F, rgb(0x37326a), depth::floor);
  }
  // The walls cut off the blasts.
  const Rect outside = arena.grown({4, 4});
  for (const Rect& wall : {Rect{outside.min, {outside.max.x, arena.min.y}},
                           Rect{outside.min, {arena.min.x, outside.max.y}},
                           Rect{{outside.min.x, arena.max.y}, outside.max},
                           Rect{{arena.max.x, outside.min.y}, outside.max}}) {
    frame.rectangle(wall, palette::night, depth::walls);
  }
  frame.outline(arena.grown({0.1F, 0.1F}), 0.1F, rgb(0x6a5fd0), depth::walls);
}

void paint_bombs(Painting& painting) {
  for (auto [entity, bomb, at] : painting.current.query<const Bomb, const Position>()) {
    const float heat = bomb.fuse == 0 ? 0 : 1 - static_cast<float>(bomb.fuse - 1) / fuse_ticks;
    Frame& frame = painting.frame;
    frame.disc(at.xy() + Vec2{0.05F, -0.14F}, 0.5F, rgba(0x00000050), depth::marks);
    if (bomb.fuse != 0) {
      frame.disc(at.xy(), bomb_reach * heat, palette::red.faded(0.13F), depth::marks);
      frame.ring(at.xy(), bomb_reach, 0.06F, palette::red.faded(0.3F + 0.6F * heat), depth::marks);
    }
    draw_bomb(frame, at.xy(), 0.42F, heat, depth::things);
  }
}

void paint_monsters(Painting& painting) {
  Frame& frame = painting.frame;
  const auto seconds = static_cast<float>(painting.seconds());
  for (auto [entity, monster, body, position, hatching] :
       painting.current
           .query<const Monster, const Body, const Position, Optional<const Hatching>>()) {
    const Vec2 at = painting.position_of(entity, position).xy();
    const Color color = color_of(monster.breed);
    if (hatching != nullptr) {
      const float left = static_cast<float>(hatching->left) / hatching_ticks;
      frame.ring(at, body.radius * (1 + 1.5F * left), 0.07F, color.faded(1 - left), depth::marks);
      frame.disc(at, body.radius * (1 - left), color.faded(0.55F), depth::marks);
      continue;
    }
    const float beat = seconds * 9 + hash_random(entity.id()).unit() * tau;
    const float radius = body.radius * (1 + 0.05F * sin(beat));
    for (int i = 0; monster.breed == Breed::dart && i < 7; ++i) {
      const Vec2 out = direction(beat / 2 + tau * static_cast<float>(i) / 7) * radius;
      const Vec2 across = perpendicular(out) * 0.55F;
      frame.triangle(at + across, at - across, at + out * 1.75F, rgb(0xffb3d6), depth::things);
    }
    for (const float side : {-1.0F, 1.0F}) {
      const auto point = [&](float x, float y) { return at + Vec2{x * side, y} * radius; };
      if (monster.breed == Breed::brute) {
        frame.triangle(point(0.3F, 0.8F), point(0.85F, 0.35F), point(0.95F, 1.35F), palette::cream,
                       depth::things);
      }
      if (monster.breed == Breed::dart) continue;
      frame.disc(point(0.5F, -0.9F + 0.12F * side * sin(beat)), radius * 0.3F,
                 mix(color, palette::ink, 0.4F), depth::things);
    }
    draw_ball(frame, at, radius, color);
    draw_face(frame, at, radius, monster.heading, true);
  }
}

void paint_hero(Painting& painting) {
  Frame& frame = painting.frame;
  for (auto [entity, hero, body, position] :
       painting.current.query<const Hero, const Body, const Position>()) {
    const Vec2 at = painting.position_of(entity, position).xy();
    const Vec2 bobble = at + Vec2{-0.2F * hero.facing.x, 0.75F};
    frame.disc(at, 0.95F, palette::sky.faded(0.12F), depth::marks);
    frame.line(at, bobble, 0.07F, palette::cream, depth::things);
    frame.disc(bobble, 0.13F, palette::gold, depth::things);
    draw_ball(frame, at, body.radius + 0.05F, hero.shield / 6 % 2 ? palette::cream : palette::sky);
    draw_face(frame, at, body.radius + 0.05F, hero.facing, false);
    if (hero.shield == 0) continue;
    const float left = static_cast<float>(hero.shield) / shield_ticks;
    frame.ring(at, 0.7F + 0.3F * left, 0.08F, palette::cream.faded(0.3F + left), depth::blasts);
    frame.rectangle(arena, palette::red.faded(3 * (left - 0.88F)), depth::blasts);
  }
}

void paint_blasts(Painting& painting) {
  Frame& frame = painting.frame;
  for (auto [entity, age, at] : painting.current.query<const Age, const Position, With<Scorch>>()) {
    Random random = hash_random(entity.id());
    const Color soot = palette::night.faded(0.16F * (1 - life_of(painting, age)));
    for (int i = 0; i < 6; ++i)
      frame.disc(at.xy() + random.in_disc(0.7F), 0.8F, soot, depth::floor);
  }
  for (auto [entity, blast, age, at] :
       painting.current.query<const Blast, const Age, const Position>()) {
    const float life = life_of(painting, age);
    const float radius = radius_of(blast, ticks_in(painting, age) + 1);
    const float glow = 1 - ease_out(Curve::quadratic, life * 1.6F - 0.35F);
    const Color color = blast.of_monster ? color_of(*blast.of_monster) : palette::fire;
    const Color bright = blast.of_monster ? mix(color, colors::white, 0.5F) : palette::gold;
    frame.disc(at.xy(), radius, (blast.of_monster ? color : palette::red).faded(0.45F * glow),
               depth::blasts);
    frame.disc(at.xy(), radius * 0.92F * square_root(glow), color.faded(1.6F * glow),
               depth::blasts);
    frame.disc(at.xy(), radius * 0.78F * glow, bright.faded(2 * glow), depth::blasts);
    frame.disc(at.xy(), radius * 0.5F * glow * glow, palette::cream.faded(2 * glow), depth::blasts);
    frame.ring(at.xy(), radius, 0.03F + 0.14F * glow, bright.faded(1 - life), depth::blasts);
    Random random = hash_random(entity.id());
    for (int i = 0; i < 16; ++i) {
      const Vec2 way = random.direction();
      const float far = blast.reach * random.between(0.7F, 1.3F) * ease_out(Curve::cubic, life);
      frame.line(at.xy() + way * far, at.xy() + way * (far + 0.45F * (1 - life)),
                 0.16F * (1 - life) + 0.01F, bright.faded(2 - 2 * life), depth::blasts);
    }
  }
}

void paint_prizes(Painting& painting) {
  for (auto [entity, prize, age, at] :
       painting.current.query<const Prize, const Age, const Position>()) {
    const float life = life_of(painting, age);
    const float opacity = 3 - 3 * life;
    const bool big = prize.chain >= 3;
    const std::string text = fmt::format("+{}", prize.points);
    const TextStyle style{big ? 0.75F : 0.5F, (big ? palette::gold : colors::white).faded(opacity),
                          colors::clear, pivots::center, depth::walls};
    const Vec2 middle = at.xy() + Vec2{0, 0.9F * ease_out(Curve::cubic, life)};
    const Vec2 half{painting.frame.text_size(text, style).x / 2 - 0.1F, 0};
    painting.frame.line(middle - half, middle + half, style.height * 1.1F,
                        palette::ink.faded(opacity), depth::walls);
    painting.frame.text(text, middle - Vec2{0, 0.1F * style.height}, style);
  }
}

}  // namespace

void draw_bomb(Canvas& canvas, Vec2 at, float radius, float heat, float z) {
  const float flash = heat > 0 ? 0.5F + 0.5F * sin(30 * heat * heat) : 0;
  radius *= 1 + 0.25F * heat * flash;
  const auto point = [&](float x, float y) { return at + Vec2{x, y} * radius; };
  const Vec2 tip = point(1.15F - 0.4F * heat, 1.4F - 0.2F * heat);
  canvas.line(point(0.5F, 1), tip, 0.16F * radius, rgb(0xe0c088), z);
  canvas.line(at, point(0.45F, 0.9F), 0.55F * radius, palette::dim, z);
  canvas.disc(at, radius * 1.1F, palette::dim, z);
  canvas.disc(at, radius, mix(rgb(0x14121f), palette::red, heat * flash), z);
  canvas.disc(point(-0.35F, 0.35F), 0.22F * radius, colors::white.faded(0.7F), z);
  if (heat == 0) return;
  canvas.disc(tip, (0.4F + 0.12F * sin(90 * heat)) * radius, palette::fire, z);
  canvas.disc(tip, 0.22F * radius, palette::cream, z);
}

void paint_arena(Painting& painting) {
  aim_camera(painting);
  paint_ground(painting.frame);
  paint_bombs(painting);
  paint_monsters(painting);
  paint_hero(painting);
  paint_blasts(painting);
  paint_prizes(painting);
}

}  // namespace circlebomb
