#include <orrery/plugins/plants/detail/paint_leaves.hpp>

#include <algorithm>

namespace orrery::detail {

LeafPainter::Ramp LeafPainter::ramp_for(std::uint64_t key) const {
  Random random = hash_random(key, 7);
  // Bunches turn one by one, and in three steps, which keeps the palette short.
  const int turned = static_cast<int>(clamp(season_.turned * 4.2F - 1.2F * random.unit(), 0, 3));
  const Color autumn = random.chance(0.3F) ? look_.autumn * rgb(0xf8d4c8) : look_.autumn;
  const Color base = mix(season_.leaf_color, autumn, static_cast<float>(turned) / 3);
  // A warm colour's shadows are redder, not greener.
  if (turned > 1)
    return {mix(base, rgb(0x38202c), 0.68F), mix(base, rgb(0x702820), 0.42F), base,
            toned(base, 0.7F), toned(base, 1.5F)};
  return {toned(base, -2.3F), toned(base, -1.1F), base, toned(base, 1), toned(base, 2)};
}

float LeafPainter::exposure_at(Vec3 point) const {
  const Vec3 off = point - crown_.center();
  const Vec3 half = crown_.size() / 2 + Vec3{0.2F, 0.2F, 0.2F};
  return clamp(dot({off.x / half.x, off.y / half.y, off.z / half.z}, plant_light), -1, 1);
}

void LeafPainter::paint_dab(const Pen& pen, Int2 pixel, float depth, Vec3 facing, const Ramp& ramp,
                            int tone, Random& random) const {
  const auto put = [&](int x, int y, int change = 0) {
    pen.put(pixel + Int2{x, y}, depth, ramp[std::clamp(tone + change, 0, 4)], facing);
  };
  const int out = facing.x < 0 ? -1 : 1;
  put(0, 0);
  switch (look_.leaves) {
    case LeafShape::hanging:
      put(0, 1);
      if (random.chance(0.6F)) put(1, 1);
      if (random.chance(0.6F)) put(0, 2, -1);
      if (facing.y < -0.2F && random.chance(0.4F)) put(0, 3), put(0, 5, -1);
      break;
    case LeafShape::feathered:
      put(out, 0);
      put(out * 2, 1);
      put(out, 1, -1);
      if (random.chance(0.5F)) put(out * 3, 2);
      break;
    case LeafShape::tufts:
      put(1, 0);
      put(0, 1, -1);
      put(1, 1, -1);
      if (facing.y > 0) put(random.chance(0.5F) ? out : 0, -1);
      break;
    default:
      put(1, 0);
      put(0, 1);
      put(1, 1);
      const int spur = static_cast<int>(random.bits() & 7);
      put(spur < 4 ? spur % 2 * 3 - 1 : spur % 2, spur < 4 ? spur / 2 : spur / 6 * 3 - 1);
  }
}

void LeafPainter::paint_clump(const Pen& pen, Vec3 center, float radius, std::uint64_t key) const {
  const Vec3 at = pen.locate(center);
  const float scale = pen.projection().pixels_per_metre(at.z);
  const Vec2 shape = look_.leaves == LeafShape::hanging ? Vec2{0.85F, 1.2F}
                     : look_.leaves == LeafShape::tufts ? Vec2{1.35F, 0.55F}
                                                        : Vec2{1.1F, 0.82F};
  const Vec2 full = shape * (radius * scale);
  const Vec2 reach =
      greater(full * (season_.turned > 0 ? 1 : mix(0.6F, 1, season_.leaves)), Vec2{1, 1});
  const Ramp ramp = ramp_for(key);
  const float exposure = exposure_at(center);
  const float kept = season_.leaves * season_.leaves *
                     (look_.leaves == LeafShape::hanging     ? 0.8F
                      : look_.leaves == LeafShape::feathered ? 0.85F
                                                             : 1);
  const Int2 middle =
      pixel_holding(at.xy() + Vec2{0, look_.leaves == LeafShape::hanging ? reach.y * 0.4F : 0});
  const Int2 cells = pixel_holding(reach / 2) + Int2{1, 1};
  const Vec2 lobes = hash_random(key, 8).direction();
  for (int row = -cells.y; row <= cells.y && kept > 0; ++row) {
    for (int column = -cells.x; column <= cells.x; ++column) {
      Random random = hash_random(key, row * 4096 + column);
      const Int2 step{column * 2 + (row & 1) -
                          (look_.leaves != LeafShape::broad && random.chance(0.3F) ? 1 : 0),
                      row * 2};
      const Vec2 off = to_vec2(step) / reach;
      // Three lobes, so that no bunch is a plain oval.
      const Vec2 turned{dot(off, lobes), cross(off, lobes)};
      const float out =
          dot(off, off) + 0.3F * turned.x * (turned.x * turned.x - 3 * turned.y * turned.y);
      if (dot(off, off) > 1.4F || out > random.between(0.62F, 1.18F) || !random.chance(kept))
        continue;
      const float bulge = square_root(greater(1 - dot(off, off), 0.05F));
      const Vec3 facing{off.x, -off.y, bulge};
      const float level =
          1.75F + 1.5F * dot(facing, plant_light) + 1.05F * exposure +
          random.between(-0.45F, 0.45F) +
          (look_.leaves == LeafShape::broad
               ? hash_random(key + 1, (row + 64) / 2 * 4096 + (column + 64 + row / 2) / 2)
                     .between(-0.55F, 0.55F)
               : 0);
      // Lit leaves lie over the shaded ones about them.
      paint_dab(pen, middle + step, at.z - bulge * radius * 0.7F - level * 0.03F, facing, ramp,
                static_cast<int>(clamp(level, 0, 4.5F)), random);
    }
  }
  if (!bears_) return;
  const Vec3 front{at.x, static_cast<float>(middle.y), at.z - radius * 0.7F - 0.15F};
  paint_borne(pen, front, full, look_.flowers, season_.flowers, hash_random(key, 9));
  paint_borne(pen, front, full, look_.fruit, season_.fruit * mix(0.4F, 1, season_.leaves),
              hash_random(key, 10));
}

void LeafPainter::paint_borne(const Pen& pen, Vec3 at, Vec2 reach, const PlantBearing& borne,
                              float amount, Random random) const {
  const float across = greater(borne.size * pen.projection().pixels_per_metre(at.z), 1) + 1;
  const int count =
      static_cast<int>(amount * borne.amount * reach.x * reach.y * 2.4F / (across * across) +
                       amount * random.unit());
  for (int i = 0; i < count; ++i)
    paint_bearing(pen, pixel_holding(at.xy() + random.in_disc(0.9F) * reach), at.z, borne);
}

void LeafPainter::paint_spray(const Pen& pen, Vec3 from, Vec3 to, float drop,
                              std::uint64_t key) const {
  const Vec3 a = pen.locate(from);
  const Vec3 b = pen.locate(to);
  const Ramp ramp = ramp_for(key);
  const float rows = drop * pen.projection().pixels_per_metre(a.z) * season_.leaves;
  const int steps = static_cast<int>(length(b.xy() - a.xy())) + 1;
  for (int step = 0; step <= steps; ++step) {
    const float share = static_cast<float>(step) / static_cast<float>(steps);
    const Vec3 at = mix(a, b, share);
    const Int2 pixel = pixel_holding(at.xy());
    Random random = hash_random(key, step);
    const float level =
        2.75F + 1.25F * exposure_at(mix(from, to, share)) + random.between(-0.4F, 0.4F);
    const int count =
        2 + static_cast<int>(rows * random.between(0.5F, 1) * (pixel.x % 2 == 0 ? 1 : 0.62F));
    for (int row = 0; row < count; ++row) {
      const float down = static_cast<float>(row) / static_cast<float>(count);
      pen.put(pixel + Int2{0, row - 1}, at.z - 0.3F + down * 0.3F,
              ramp[static_cast<int>(clamp(level + (row == 0 ? 0.6F : 0) - 2.9F * down, 0, 4))],
              row < 2 ? Vec3{0, 1, 0.5F} : Vec3{0, -0.1F, 1});
    }
    if (bears_ && random.chance(season_.fruit * look_.fruit.amount * 0.05F) &&
        from.y > crown_.center().y) {
      for (int row = 0; row < 3; ++row)
        pen.put(pixel + Int2{0, row + 1}, at.z - 0.3F,
                toned(look_.fruit.color, -0.5F * static_cast<float>(row)));
    }
  }
}

void paint_bearing(const Pen& pen, Int2 pixel, float depth, const PlantBearing& borne) {
  const int across =
      static_cast<int>(clamp(borne.size * pen.projection().pixels_per_metre(depth) + 0.5F, 1, 64));
  const float middle = static_cast<float>(across - 1) / 2;
  for (int i = 0; i < across * across; ++i) {
    const Vec2 off = to_vec2({i % across, i / across}) - Vec2{middle, middle};
    if (across > 2 && length(off) > middle + 0.3F) continue;
    const bool is_heart =
        borne.heart.a != 0 && (across == 2 ? i == 3 : across > 2 && length(off) < middle * 0.6F);
    const Color color = is_heart             ? borne.heart
                        : borne.heart.a != 0 ? borne.color
                                             : toned(borne.color, -0.6F * sign(off.x + off.y));
    pen.put(pixel + Int2{i % across - across / 2, i / across - across / 2}, depth, color);
  }
}

}  // namespace orrery::detail
