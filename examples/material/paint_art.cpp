// The example's pictures, drawn in code at 16 pixels to a metre.
#include <orrery/core/random.hpp>
#include <orrery/frame/atlas.hpp>

#include "embers.hpp"

namespace embers {
namespace {

/// `color_at` gets each pixel's centre, from the middle of the picture.
Image picture_of(Int2 size, FunctionRef<Color(Vec2)> color_at) {
  Image image(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      image.at(x, y) = color_at(to_vec2(Int2{x, y}) + Vec2{0.5F, 0.5F} - to_vec2(size) / 2);
    }
  }
  return image;
}

int whole(float number) { return static_cast<int>(std::floor(number)); }

/// A pixel of a stone that is `size` large, at `inside` from its corner.
Color stone(Random own, Vec2 inside, Vec2 size, Vec2 p, Color base) {
  const Vec2 edge = lesser(inside, size - inside);
  if (inside.x < 1 || inside.y < 1 || edge.x + edge.y < 2.2F) return rgb(0x1b182c);
  Color color = mix(base, own.chance(0.5F) ? rgb(0x6b6280) : rgb(0x2c2c48),
                    0.4F * hash_random(own.state).unit());
  if (inside.y < 2) color = mix(color, rgb(0x9a94b8), 0.25F);
  if (size.y - inside.y < 1 || size.x - inside.x < 1) color = mix(color, rgb(0x1b182c), 0.3F);
  const float wear = hash_random(own.state, whole(p.x / 3), whole(p.y / 2)).unit();
  if (wear < 0.1F) color = mix(color, rgb(0x1b182c), 0.16F);
  if (wear > 0.95F) color = mix(color, rgb(0x9a94b8), 0.12F);
  return color;
}

/// Rings of stones with bands of brass, in a floor of flags.
Color floor_at(Vec2 p) {
  constexpr float ring_width = 14;
  constexpr float dais = 5 * ring_width;
  const float radius = length(p);
  if (radius > dais + 3) {
    const int row = whole(p.y / 15);
    const float x = p.x + static_cast<float>(row) * 11;
    return stone(hash_random(1, row, whole(x / 26)), {wrap(x, 26), wrap(p.y, 15)}, {26, 15}, p,
                 rgb(0x433f5e));
  }
  if (radius > dais) return radius < dais + 2 ? rgb(0xa97e45) : rgb(0x1b182c);
  const int ring = whole(radius / ring_width);
  const auto stones = static_cast<float>(4 + 4 * ring);
  const float round = (angle_of(p) / tau + 1) * stones + 0.5F * static_cast<float>(ring);
  const Vec2 size{tau * radius / stones, ring_width};
  const Vec2 inside{wrap(round, 1) * size.x, wrap(radius, ring_width)};
  if (ring == 4 && magnitude(inside.x - size.x / 2) + magnitude(inside.y - 7) < 3.5F)
    return rgb(0xa97e45);
  return stone(hash_random(2, ring, whole(wrap(round, stones))), inside, size, p,
               ring % 2 == 0 ? rgb(0x4a4466) : rgb(0x5c5470));
}

/// Two circles, dashes between them, and a star of six points.
Color sigil_at(Vec2 p) {
  const float radius = length(p);
  float away = lesser(magnitude(radius - 92), magnitude(radius - 76));
  const float dash = magnitude(wrap(angle_of(p) / tau * 18, 1) - 0.5F) * 29;
  away = lesser(away, length(Vec2{greater(dash - 6, 0), radius - 84}));
  for (int side = 0; side < 6 && radius < 76; ++side) {
    away = lesser(away, magnitude(dot(p, direction(tau * static_cast<float>(side) / 6)) - 38));
  }
  return colors::white.faded(1.4F - away);
}

Image ward_picture() {
  return pixel_art({".......#.......", "......#w#......", "......#wb#.....", ".....#wlb#.....",
                    ".....#wlbd#....", "....#wllbd#....", "....#wllbbd#...", "...#wlllbbd#...",
                    "...#wlwlbbdd#..", "..#wllwlbbdd#..", "..#wlllwbbddd#.", ".#wwwwwwllbbb#.",
                    ".#lllllbbdddd#.", "..#llllbbdddd#.", "..#llllbbddd#..", "...#lllbbddd#..",
                    "...#lllbbdd#...", "....#llbbdd#...", "....#llbbd#....", ".....#lbbd#....",
                    ".....#lbd#.....", "......#bd#.....", "......#b#......", ".......#.......",
                    "...............", "..............."},
                   {{'#', rgb(0x14224a)},
                    {'w', rgb(0xf2fdff)},
                    {'l', rgb(0x9fe9ff)},
                    {'b', rgb(0x4db4f0)},
                    {'d', rgb(0x2f6fcb)}});
}

Image ember_picture() {
  return pixel_art(
      {"....#....", "...#r#...", "...#r#.#.", "..#rr##r#", ".#rrorrr#", ".#roorrr#", "#rrooorr#",
       "#rooyoor#", "#royyyor#", "#royyyor#", ".#royor#.", "..#####.."},
      {{'#', rgb(0x3a1020)}, {'r', rgb(0xe8452c)}, {'o', rgb(0xff9a2e)}, {'y', rgb(0xffe98a)}});
}

}  // namespace

void draw_pictures(Scenes& scenes) {
  const auto glow = [](Vec2 p) {
    const float near = greater(1 - length(p) / 32, 0);
    return colors::white.faded(near * near * (3 - 2 * near) * near);
  };
  const auto gloom = [](Vec2 p) {
    const float far = length(p) / 21;
    return rgb(0x07060e).faded(0.94F - 0.72F * orrery::exp(-far * far));
  };
  Atlas& atlas = scenes.atlas();
  atlas.add("floor", picture_of({320, 180}, floor_at));
  atlas.add("sigil", picture_of({192, 192}, sigil_at), Filter::smooth);
  atlas.add("glow", picture_of({64, 64}, glow), Filter::smooth);
  atlas.add("gloom", picture_of({128, 128}, gloom), Filter::smooth);
  atlas.add("ward", ward_picture());
  atlas.add("ember", ember_picture());
}

}  // namespace embers
