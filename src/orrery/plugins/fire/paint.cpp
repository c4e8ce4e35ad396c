#include <orrery/plugins/fire/paint.hpp>

#include <cmath>

#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/fire/fire.hpp>

namespace orrery {
namespace {

constexpr int flame_frames = 8;
constexpr std::array flame_tones{rgb(0xb82810), rgb(0xe85410), rgb(0xf88c18), rgb(0xffc438),
                                 rgb(0xfff0a0)};

/// With its foot at the origin. Its sizes are in pixels. Noise that repeats rises through it.
void paint_flame(const Pen& pen, float height, float half, float lean, int frame) {
  const float scale = pen.projection().pixels_per_metre();
  const float grain = clamp(height / 5, 4, 9);
  const auto lick = [&](float x, float y) {
    return rough_noise(
        5,
        {x * 1.5F / grain + height, y / (2 * grain) + 3 * static_cast<float>(frame) / flame_frames},
        2, 3, 0.7F);
  };
  for (int y = -static_cast<int>(height); y <= static_cast<int>(0.6F * half); ++y) {
    const float rise = static_cast<float>(-y) / height;
    const float under = lesser(static_cast<float>(-y), 0) / (0.7F * half);
    const float middle = lick(9, static_cast<float>(y)) * half * rise * 0.6F +
                         lean * height * rise * (0.5F + 0.5F * rise);
    const float width = half * (1 - 0.45F * rise) * square_root(greater(1 - under * under, 0.01F));
    for (int x = static_cast<int>(middle - width) - 1; static_cast<float>(x) < middle + width;
         ++x) {
      const float off = (static_cast<float>(x) + 0.5F - middle) / width;
      const float heat = 1 - off * off - 0.95F * magnitude(rise) - 0.5F * under * under +
                         lick(static_cast<float>(x), static_cast<float>(y)) * (0.55F + 0.7F * rise);
      // The hotter lies before the cooler, so that neighbours make one fire.
      if (heat > 0.07F)
        pen.put({x, y}, -lesser(1.3F * half / scale, 1.2F) * (heat - 0.35F),
                flame_tones[static_cast<std::size_t>(clamp(heat * 3.9F - 0.25F, 0, 4))]);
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

/// It swells, cools from its rim and breaks up. `age` is from 0 to 1.
void paint_fireball(const Pen& pen, const Kindle& ball, float age, std::uint64_t key) {
  const float radius = ball.radius * (0.55F + 0.75F * square_root(age));
  pen.disc(ball.point + Vec3{0, 0, ball.radius}, 1.6F * radius, [&](const Dab& dab) {
    const Vec2 off = (dab.point - ball.point).xy() / radius;
    const float far = length(off);
    if (magnitude(far - 1 - 0.55F * age) < 0.03F) return colors::white.faded(0.7F * (1 - age));
    const float heat = 1.5F - 1.2F * age - 1.15F * far * far +
                       (0.5F + 0.7F * age) * rough_noise(key, off * 2.6F, 2);
    return heat < 0.1F   ? colors::clear
           : heat > 1.2F ? colors::white
                         : flame_tones[static_cast<std::size_t>(lesser(heat * 4.2F, 4))];
  });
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
  Vec2 span{1e9F, -1e9F};
  for (const Blaze& blaze : blazes)
    span = {lesser(span.x, blaze.foot.x), greater(span.y, blaze.foot.x)};
  float width = 4;
  const auto stretch_of = [&](float x) { return pixel_holding({x / width + 0.37F, 0}).x; };
  while (stretch_of(span.y) - stretch_of(span.x) >= static_cast<int>(most) && width < 1e8F)
    width *= 2;
  for (const Blaze& blaze : blazes) {
    FireGlow& glow = stretches[stretch_of(blaze.foot.x)];
    glow.kilowatts += blaze.kilowatts;
    const Vec3 middle = blaze.foot + blaze.flame / 2;
    const float share = blaze.kilowatts / glow.kilowatts;
    glow.center = mix(glow.center, middle, share);
    glow.spread = mix(glow.spread, length(middle - glow.center) + length(blaze.flame) / 2, share);
  }
  std::vector<FireGlow> glows;
  for (const auto& [stretch, glow] : stretches) {
    if (glows.size() < most) glows.push_back(glow);
  }
  return glows;
}

}  // namespace

const PosedPainting& FirePainter::flame_of(const Projection& projection, const Blaze& blaze,
                                           double seconds) {
  // Sizes go in steps of a fifth, and each has a slim and a broad flame.
  const float tall =
      clamp_number(1.15F * length(blaze.flame) * projection.pixels_per_metre(), 3, 400);
  const int size = static_cast<int>(log(tall / 3) * 5);
  const bool is_broad = blaze.radius > 0.36F * length(blaze.flame);
  const int frame = static_cast<int>(
      (static_cast<std::int64_t>(std::floor(seconds * 12)) + blaze.seed) & (flame_frames - 1));
  const int lean =
      static_cast<int>(clamp_number(3.5F + 3.6F * blaze.flame.x / length(blaze.flame), 0, 6));
  const std::size_t number =
      ((std::size_t{2} * size + (is_broad ? 1 : 0)) * 7 + lean) * flame_frames + frame;
  if (flames_.size() <= number) flames_.resize(number + 1);
  if (!flames_[number].empty()) return flames_[number];
  const float height = 3 * exp((static_cast<float>(size) + 0.5F) / 5);
  const float half = greater(height * (is_broad ? 0.33F : 0.21F), 1.3F);
  const Vec3 reach =
      Vec3{2 * half + 0.6F * height + 2, height + 2, 0} / projection.pixels_per_metre();
  return flames_[number] = {
             projection, {{-reach.x, -reach.x, 0}, reach}, [&](Easel& easel) {
               paint_flame(
                   easel.part(Easel::no_part, {}, true).finished(PixelFinish::bare).glowing(1),
                   height, half, 0.17F * static_cast<float>(lean - 3), frame);
             }};
}

void FirePainter::paint(PixelLayer& layer, const Interpolation& moment) {
  const auto* blazes = moment.current.resource<Blazes>();
  if (blazes == nullptr || blazes->all.empty()) return;
  const ProfileZone zone("fire.paint");
  const Projection projection = layer.projection().parallel();
  if (std::exchange(projection_, projection) != projection) flames_.clear();
  const double seconds = moment.seconds();
  // By day the eye would hardly see its light.
  const float darkness = clamp_number(layer.lighting.darkness, 0, 1);
  const Pen pen = layer.pen().finished(PixelFinish::bare).glowing(1);
  const Rect seen{to_vec2(pen.visible().corner),
                  to_vec2(pen.visible().corner + pen.visible().size)};
  std::vector<Blaze> near;
  near.reserve(blazes->all.size());
  for (Blaze blaze : blazes->all) {
    if (const auto* at = moment.current.get<Position>(blaze.on))
      blaze.foot += moment.position_of(blaze.on, *at) - at->xyz();
    const float height = length(blaze.flame);
    if (!seen.grown(Vec2{1, 1} * ((6 + height) * projection.pixels_per_metre()))
             .contains(pen.locate(blaze.foot).xy()))
      continue;
    near.push_back(blaze);
    const Vec3 foot = blaze.foot + Vec3{0, -0.1F * blaze.radius, 0.3F * blaze.radius};

    layer.draw(flame_of(projection, blaze, seconds), {.position = foot});
    paint_spark(pen, blaze, seconds);
    if (darkness > 0.1F)
      pen.glowing(1 + darkness * lesser(0.5F + height, 2.5F))
          .disc(foot + Vec3{0, 0.1F * height, 0.3F * height}, 1.2F / projection.pixels_per_metre(),
                flame_tones[2]);
  }
  const Time time = *moment.current.resource<Time>();
  for (const auto& [ball, until, is_blast] : blazes->kindlings) {
    if (!is_blast) continue;
    const float age = clamp(1 - (static_cast<float>(until - time.tick) + 1 - moment.fraction) *
                                    time.dt() / ball.seconds,
                            0, 1);
    paint_fireball(pen, ball, age, until);
    layer.lamp({ball.point + Vec3{0, 0, 2 * ball.radius}, rgb(0xffd8a0),
                (1 + 2 * darkness) * (1 - age), 8 * ball.radius});
  }
  for (const FireGlow& glow : glows_of(near, std::max(look_.lamps, 0))) {
    const float size = pow(glow.kilowatts, 0.25F);
    const float flicker =
        1 + 0.12F * smooth_noise(static_cast<std::int64_t>(glow.center.x / 8), seconds * 9);
    if (darkness > 0.1F)
      layer.lamp({glow.center + Vec3{0, 0, 0.6F + glow.spread}, rgb(0xff9040),
                  look_.light * darkness * flicker * lesser(0.8F + 0.2F * size, 2),
                  lesser(2 + 1.3F * size, 16)},
                 {.by_facing = false});
    layer.shimmer({glow.center + Vec3{0, 1.5F * glow.spread + 0.5F, 0},
                   Vec2{2, 2.5F} * lesser(glow.spread + 0.2F, 4), 1.2F});
  }
}

Painter fire_painter(FireStyle look) {
  return [fire = FirePainter(look)](Painting& painting) mutable {
    fire.paint(painting.frame.pixels(), painting);
  };
}

}  // namespace orrery
