// The towers, the street, the houses and the tram.
#include <orrery/core/random.hpp>

#include "city.hpp"

namespace city {
namespace {

void paint_tower(const Pen& sky, const PixelRect& area, float depth, Color wall, Color window,
                 Random random) {
  const auto [corner, size] = area;
  const Int2 pitch{random.integer(3, 4), random.integer(3, 5)};
  const float awake = random.between(0.1F, 0.4F);
  const std::uint64_t key = random.bits();
  sky.rectangle(area, depth, [&](const Dab& dab) {
    const Int2 at = dab.pixel - corner;
    if (at.x == 0 || at.y == 0) return toned(wall, 0.25F);
    const bool is_pane = at.x % pitch.x >= 2 && at.y % pitch.y == 2 && at.x < size.x - 1;
    const float roll = hash_random(key, at.x / pitch.x / 2, at.y / pitch.y).unit();
    return is_pane && roll < awake ? mix(window, wall, roll / awake * 0.7F) : wall;
  });
  const int step = size.x / 5;
  if (random.chance(0.6F))
    sky.rectangle({corner + Int2{step, -6}, {size.x - 2 * step, 6}}, depth, wall);
  if (!random.chance(0.35F)) return;
  sky.rectangle({corner + Int2{size.x / 2, -20}, {1, 20}}, depth, wall);
  sky.put(corner + Int2{size.x / 2, -21}, depth, rgb(0xff4040));
}

void paint_upper_window(const Pen& pen, Random random, bool lit) {
  constexpr std::array rooms{rgb(0xf8c070), rgb(0xe89858), rgb(0x88b8e0), rgb(0xf0d8a0)};
  const bool awake = random.chance(0.45F) && lit;
  const Color room = rooms[random.below(rooms.size())];
  const float blind = random.between(0.6F, 1.5F);
  pen.box({{-0.06F, -0.06F, 0}, {1.06F, 1.44F, 0.03F}}, rgb(0x282430));
  pen.glowing(awake ? 1.04F : 0).box({{0, 0, 0.04F}, {1, 1.38F, 0.041F}}, [&](const Dab& dab) {
    if (magnitude(dab.point.x - 0.53F) < 0.03F || magnitude(dab.point.y - 0.9F) < 0.03F)
      return rgb(0x282430);
    if (!awake) return wrap(dab.point.x - dab.point.y, 1.1F) < 0.2F ? rgb(0x506480) : rgb(0x3c4c68);
    return dab.point.y > blind ? toned(room, -0.9F) : room;
  });
  pen.box({{-0.12F, -0.18F, 0}, {1.12F, -0.06F, 0.2F}}, rgb(0xa8a098));
  if (random.chance(0.15F))
    pen.box({{0.15F, 0, 0}, {0.85F, 0.45F, 0.4F}},
            Brush::shaded({rgb(0x585c64), rgb(0x888c90), rgb(0xb0b4b4)}));
}

void paint_shop(const Pen& pen, float width, Random random, bool lit) {
  constexpr std::array cloths{rgb(0xc03840), rgb(0x287868), rgb(0x3858a0), rgb(0xc08030)};
  const Color cloth = cloths[random.below(cloths.size())];
  const std::uint64_t key = random.bits();
  const Color room = random.chance(0.5F) ? rgb(0x9c6c48) : rgb(0x487884);
  pen.box({{0.3F, 0, 0}, {width - 0.3F, 2.8F, 0.05F}}, toned(cloth, -2.5F));
  pen.glowing(lit ? 1 : 0)
      .box({{0.6F, 0.6F, 0.06F}, {width - 2.2F, 2.5F, 0.061F}}, [&](const Dab& dab) {
        if (dab.pixel.x % 56 == 0 || dab.pixel.y == -12 || dab.pixel.y == -20) return rgb(0x30242c);
        // Wares on two shelves.
        Random ware = hash_random(key, dab.pixel.x / 3, (-dab.pixel.y - 5) / 8);
        const bool is_ware = dab.point.y < 1.6F && (-dab.pixel.y - 5) % 8 < ware.integer(0, 5);
        return is_ware ? mix(hsv(ware.unit(), 0.6F, 0.9F), room, 0.35F)
                       : toned(room, dab.point.y > 1.6F ? -1.8F : 0);
      });
  pen.box({{width - 1.8F, 0, 0.06F}, {width - 0.7F, 2.2F, 0.07F}}, rgb(0x382c30));
  pen.glowing(lit ? 1.1F : 0)
      .box({{width - 1.6F, 1, 0.08F}, {width - 0.9F, 2, 0.081F}}, toned(room, 1));
  const Brush stripes = [&](const Dab& dab) {
    return dab.pixel.x / 5 % 2 == 0 ? cloth : rgb(0xe0d8c8);
  };
  pen.quad({0.4F, awning_height + 0.25F, 0}, {width - 0.4F, awning_height + 0.25F, 0},
           {width - 0.4F, awning_height + 0.15F, awning_depth},
           {0.4F, awning_height + 0.15F, awning_depth}, stripes);
  pen.tinted(rgb(0xc0c0c0))
      .box({{0.4F, awning_height, awning_depth},
            {width - 0.4F, awning_height + 0.15F, awning_depth + 0.01F}},
           stripes);
  pen.box({{0.4F, 3, 0}, {width - 0.4F, 4.25F, 0.2F}}, rgb(0x24202c));
}

}  // namespace

void paint_towers(const Pen& sky, std::uint64_t seed, Color haze, bool lit) {
  const auto [corner, size] = sky.visible();
  for (int row = 2; row >= 0; --row) {
    const auto rank = static_cast<float>(row);
    const Color wall = mix(haze, lit ? rgb(0x100c24) : rgb(0x404c64), 0.25F + 0.22F * rank);
    Random random = hash_random(seed, 2, row);
    for (int x = -40; x < corner.x + size.x;) {
      const int width = random.integer(16, 34) + 7 * row;
      const float height = random.unit();
      const int top = static_cast<int>(31 * rank - 119 - 100 * height * height);
      const Color lamps = random.chance(0.7F) ? rgb(0xf8c878) : rgb(0x88d8f0);
      const Color window = lit ? lamps : haze;
      paint_tower(sky, {{x, top}, {width, 400}}, 990 - rank, wall,
                  mix(wall, window, 0.4F + 0.25F * rank), hash_random(random.bits()));
      x += width + random.integer(0, 6 + 16 * row);
    }
  }
}

void paint_street(const Pen& pen) {
  const Pen paving = pen.finished(PixelFinish::paved);
  paving.floor({{-30, -12}, {length_of_street + 30, kerb}}, 0, [](const Dab& dab) {
    const bool is_joint =
        dab.pixel.y % 5 == 0 || (dab.pixel.x + 6000 + dab.pixel.y / 5 * 7) % 14 == 0;
    return is_joint ? rgb(0x6c6c74) : rgb(0x88888c);
  });
  pen.box({{-30, -0.15F, kerb}, {length_of_street + 30, 0, kerb + 0.2F}},
          Brush::shaded({rgb(0x505058), rgb(0x686870), rgb(0xa0a0a4)}));
  paving.floor({{-30, kerb}, {length_of_street + 30, 40}}, -0.15F, [](const Dab& dab) {
    if (magnitude(magnitude(dab.point.z - 3.6F) - 0.65F) < 0.11F) return rgb(0x8890a0);
    if (magnitude(dab.point.z - 9) < 0.22F && wrap(dab.point.x, 5) < 2.5F) return rgb(0xd0c890);
    return hash_random(dab.pixel.x * 8192 + dab.pixel.y).chance(0.12F) ? rgb(0x50505c)
                                                                       : rgb(0x444450);
  });
  pen.box({{-30, 0, -12.3F}, {length_of_street + 30, 2.2F, -12}}, rgb(0x484050));
}

PosedPainting house_painting(const Projection& projection, const House& house, bool lit) {
  constexpr std::array bricks{rgb(0xa86050), rgb(0x787c98), rgb(0xb09478), rgb(0x688880),
                              rgb(0x906c84)};
  const float width = house.width;
  const float height = house.height();
  return {projection, {{-0.3F, 0, -5}, {width + 0.3F, height + 3, 2}}, [&](Easel& easel) {
            const Pen pen = easel.part();
            Random random{house.seed};
            const Color brick = bricks[random.below(bricks.size())];
            pen.box({{0, 0, -4}, {width, height, 0}}, [&](const Dab& dab) {
              const int row = (600 - dab.pixel.y) / 3;
              const int along = dab.pixel.x + row % 2 * 3;
              if (dab.facing.y > 0.5F) return rgb(0x505058);
              if ((600 - dab.pixel.y) % 3 == 0 || along % 6 == 0 || dab.pixel.x == 0)
                return toned(brick, -0.7F);
              return toned(brick, hash_random(row, along / 6).between(-0.3F, 0.15F));
            });
            pen.box({{-0.15F, height - 0.1F, -0.3F}, {width + 0.15F, height + 0.2F, 0.25F}},
                    Brush::shaded({toned(brick, -1), toned(brick, 0.5F), toned(brick, 1)}));
            const Vec3 tank{random.between(1, width - 1), height, -2.5F};
            if (house.floors > 1) {
              const Brush steel = Brush::shaded({rgb(0x383c48), rgb(0x585c68), rgb(0x787c84)});
              pen.cone(tank, 0.7F, tank + Vec3{0, 1.3F, 0}, 0.7F, steel);
              pen.cone(tank + Vec3{0, 1.3F, 0}, 0.8F, tank + Vec3{0, 1.8F, 0}, 0, steel);
            }
            if (house.floors > 1)
              pen.box({{width - 0.62F, 5.2F, 0.7F}, {width + 0.02F, 8.8F, 0.8F}}, rgb(0x24202c));
            const int columns = static_cast<int>(width / 2);
            for (int i = 0; i < house.floors * columns; ++i) {
              const Vec2 cell = to_vec2({i % columns, i / columns});
              paint_upper_window(pen.moved({0.625F + 2 * cell.x, 5 + 2.5F * cell.y, 0}),
                                 hash_random(random.bits()), lit);
            }
            paint_shop(pen, width, random, lit);
          }};
}

PosedPainting tram_painting(const Projection& projection) {
  return {projection, {{-4.5F, -0.3F, -1}, {4.5F, 4.2F, 1.2F}}, [](Easel& easel) {
            const Pen pen = easel.part().finished(PixelFinish::bare);
            pen.box({{-4, 0.2F, -0.9F}, {4, 2.6F, 0.9F}}, [](const Dab& dab) {
              return dab.facing.y > 0.5F   ? rgb(0x787c84)
                     : dab.point.y > 1.2F  ? rgb(0xe8dcc0)
                     : dab.point.y > 1.05F ? rgb(0xe0b040)
                                           : rgb(0xc03830);
            });
            for (int pane = 0; pane < 7; ++pane) {
              const Pen window =
                  pen.moved({-3.75F + 1.1F * static_cast<float>(pane), 1.35F, 0.91F});
              window.glowing(1.15F).box({{}, {0.88F, 0.9F, 0.001F}}, rgb(0xf8d890));
              if (pane % 3 == 1) continue;
              window.glowing(1).disc({0.45F, 0.45F, 0.02F}, 0.15F, rgb(0x584038));
              window.glowing(1).box({{0.25F, 0, 0.02F}, {0.68F, 0.28F, 0.021F}}, rgb(0x584038));
            }
            for (const float x : {-2.9F, -2.0F, 2.0F, 2.9F})
              pen.disc({x, 0.15F, 0.8F}, 0.32F, rgb(0x202028));
            pen.glowing(4).ball({4, 0.9F, 0.7F}, 0.13F, rgb(0xfff4d0));
            pen.glowing(3).ball({-4, 0.9F, 0.85F}, 0.1F, rgb(0xff3020));
            pen.line({0.5F, 2.6F, 0}, {-0.4F, 3.3F, 0}, rgb(0x303038));
            pen.line({-0.4F, 3.3F, 0}, {0.4F, 4, 0}, rgb(0x303038));
          }};
}

}  // namespace city
