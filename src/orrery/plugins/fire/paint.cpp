#include <orrery/plugins/fire/paint.hpp>

#include <cmath>

#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/fire/fire.hpp>

namespace orrery {
namespace {

constexpr int lick_side = 64;
using Licks = std::array<float, std::size_t{lick_side} * lick_side>;

/// Noise that repeats, and is drawn out upwards. It rises through each flame.
const Licks& licks() {
  static const Licks all = [] {
    Licks made;
    for (int i = 0; i < lick_side * lick_side; ++i)
      made[i] =
          rough_noise(5, to_vec2({i % lick_side, i / lick_side}) * Vec2{0.25F, 0.125F}, 2, 8, 0.6F);
    return made;
  }();
  return all;
}

void paint_flame(const Pen& pen, const Blaze& blaze, double seconds) {
  constexpr std::array tones{rgb(0xc83018), rgb(0xf06818), rgb(0xffa828), rgb(0xffdc60),
                             rgb(0xfff8c8)};
  const Vec3 foot = pen.locate(blaze.foot + Vec3{0, 0, 0.8F * blaze.radius});
  const Vec2 way = pen.locate(blaze.foot + blaze.flame).xy() - pen.locate(blaze.foot).xy();
  const float scale = pen.projection().per_metre(foot.z);
  const float tall = length(blaze.flame) * scale;
  const float half =
      greater(lesser(0.75F * blaze.radius * scale + 0.08F * tall, 0.55F * tall), 1.3F);
  const float height = greater(-way.y * 1.15F, 3);
  const PixelRect seen = pen.visible();
  const Int2 base = pixel_holding(foot.xy());
  const int risen =
      static_cast<int>(std::fmod(seconds * (24 + 0.5 * lesser(tall, 40)), lick_side)) +
      static_cast<int>(blaze.seed >> 8 & 63);
  const Licks& noise = licks();
  const int last =
      std::min(base.y + static_cast<int>(0.6F * half), seen.corner.y + seen.size.y - 1);
  for (int y = std::max(base.y - static_cast<int>(lesser(height, 4096)), seen.corner.y); y <= last;
       ++y) {
    const float rise = static_cast<float>(base.y - y) / height;
    const float under = lesser(static_cast<float>(base.y - y), 0) / (0.7F * half);
    const float* row =
        &noise[static_cast<std::size_t>((y - base.y + risen) & (lick_side - 1)) * lick_side];
    const float middle =
        foot.x + way.x * rise * (0.5F + 0.5F * rise) + row[blaze.seed & 63] * half * rise;
    const float width = half * (1 - 0.45F * rise) * square_root(greater(1 - under * under, 0.01F));
    const int end =
        std::min(static_cast<int>(std::ceil(middle + width)), seen.corner.x + seen.size.x);
    for (int x = std::max(static_cast<int>(std::floor(middle - width)), seen.corner.x); x < end;
         ++x) {
      const float off = (static_cast<float>(x) + 0.5F - middle) / width;
      const float heat = 1 - off * off - 0.95F * magnitude(rise) - 0.5F * under * under +
                         row[(x - base.x + blaze.seed) & (lick_side - 1)] * (0.45F + 0.6F * rise);
      // The hotter lies before the cooler, so that neighbours make one fire.
      if (heat > 0.08F)
        pen.put({x, y}, foot.z - 0.5F * heat,
                tones[static_cast<std::size_t>(lesser(heat * 4.4F, 4))]);
    }
  }
}

void paint_spark(const Pen& pen, const Blaze& blaze, double seconds) {
  const double cycle = seconds / 1.3 + (blaze.seed & 255) / 256.0;
  Random random = hash_random(blaze.seed, static_cast<std::int64_t>(std::floor(cycle)));
  const auto age = static_cast<float>(cycle - std::floor(cycle));
  const Vec3 off = to_vec3(random.in_disc(blaze.radius + 0.3F * length(blaze.flame)));
  if (age < random.between(0.3F, 1))
    pen.dot(blaze.foot + blaze.flame * (0.6F + 1.8F * age) + off * (0.4F + age),
            age < 0.5F ? rgb(0xffd060) : rgb(0xf07020));
}

/// Blazes that are near each other, as they light the air.
struct FireGlow {
  Vec3 center;
  float kilowatts = 0;
  float spread = 0;
};

std::vector<FireGlow> glows_of(std::span<const Blaze> blazes, std::size_t most) {
  // In fixed stretches along X, so that no glow jumps as flames come and go.
  std::map<int, FireGlow> stretches;
  for (float width = 4; width < 1e8F; width *= 2) {
    stretches.clear();
    for (const Blaze& blaze : blazes) {
      FireGlow& glow = stretches[static_cast<int>(std::floor(blaze.foot.x / width + 0.37F))];
      glow.kilowatts += blaze.kilowatts;
      const Vec3 middle = blaze.foot + blaze.flame / 2;
      glow.center = mix(glow.center, middle, blaze.kilowatts / glow.kilowatts);
      glow.spread = mix(glow.spread, length(middle - glow.center) + length(blaze.flame) / 2,
                        blaze.kilowatts / glow.kilowatts);
    }
    if (stretches.size() <= most) break;
  }
  std::vector<FireGlow> glows;
  for (const auto& [stretch, glow] : stretches) {
    if (glows.size() < most) glows.push_back(glow);
  }
  return glows;
}

}  // namespace

void paint_fire(PixelLayer& layer, const Interpolation& moment, const FireLook& look) {
  const auto* blazes = moment.current.resource<Blazes>();
  if (blazes == nullptr || blazes->all.empty()) return;
  const Zone zone("fire.paint");
  const double seconds = moment.seconds();
  const Pen pen = layer.pen().finished(Finish::bare).glowing(1.25F);
  std::vector<Blaze> near;
  for (Blaze blaze : blazes->all) {
    if (const auto* at = moment.current.get<Position>(blaze.on))
      blaze.foot += moment.position_of(blaze.on, *at) - at->xyz();
    const Vec3 margin = Vec3{1, 1, 0} * (6 + length(blaze.flame));
    if (!layer.sees({blaze.foot - margin, blaze.foot + margin})) continue;
    near.push_back(blaze);
    paint_flame(pen, blaze, seconds);
    paint_spark(pen, blaze, seconds);
  }
  const float darkness = clamp(1.3F - static_cast<float>(layer.lighting.sky.g) / 150, 0.12F, 1);
  for (const FireGlow& glow : glows_of(near, std::max(look.lamps, 0))) {
    const float size = pow(glow.kilowatts, 0.25F);
    const float flicker =
        1 + 0.12F * smooth_noise(static_cast<std::int64_t>(glow.center.x / 8), seconds * 9);
    layer.lamp({glow.center + Vec3{0, 0, 0.6F + glow.spread}, rgb(0xff9040),
                look.light * darkness * flicker * lesser(0.8F + 0.2F * size, 2),
                lesser(2 + 1.3F * size, 16)},
               {.by_facing = false});
    layer.shimmer({glow.center + Vec3{0, 1.5F * glow.spread + 0.5F, 0},
                   Vec2{2, 2.5F} * lesser(glow.spread + 0.2F, 4), 1.2F});
  }
}

Painter fire_painter(FireLook look) {
  return [look](Painting& painting) { paint_fire(painting.frame.pixels(), painting, look); };
}

}  // namespace orrery
