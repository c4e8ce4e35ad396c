// The far hills, the forest floor, the pond and the ruin. Each is painted once and kept.
#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/sky/paint.hpp>
#include <orrery/plugins/weather/weather.hpp>

#include "forest.hpp"

namespace forest {
namespace {

constexpr float far_edge = -15;

/// Three ridges, each with a fringe of distant spruces.
void paint_hills(const Pen& pen, Color mist, Color near) {
  const auto [corner, size] = pen.visible();
  for (int ridge = 2; ridge >= 0; --ridge) {
    const auto rank = static_cast<float>(ridge);
    const Color color = mix(mist, near, 0.2F + 0.17F * rank);
    for (int x = corner.x; x < corner.x + size.x; ++x) {
      const float place = static_cast<float>(x) / (150 - 35 * rank);
      const float land =
          15 * rank - 22 + (38 - 10 * rank) * rough_noise(ridge + 4, {place, 0.4F}, 3);
      const int width = 2 + 2 * ridge;
      const int tree = (x + 600) / width;
      const int from_tip = (x + 600) % width - width / 2;
      const float tip = 1 - magnitude(static_cast<float>(from_tip)) / static_cast<float>(width) * 2;
      const int top = static_cast<int>(land - tip * rank * hash_random(ridge, tree).between(2, 5));
      pen.rectangle({{x, top}, {1, corner.y + size.y - top}}, 990 - rank, color);
    }
  }
}

/// From below 1 in the water to above 1 on land.
float from_pond(Vec3 point) {
  const Vec2 off = (Vec2{point.x, point.z} - pond.center()) * 2 / pond.size();
  return length(off) + 0.25F * smooth_noise(8, Vec2{point.x, point.z} / 3);
}

void paint_floor(const Pen& pen, Color grass) {
  const std::array greens{toned(grass, -1.1F), toned(grass, -0.5F), grass, toned(grass, 0.45F)};
  pen.floor({{-40, far_edge}, {length_of_wood + 40, 40}}, 0, [&](const Dab& dab) {
    const Vec2 at{dab.point.x, dab.point.z};
    const float speck = hash_random(dab.pixel.x / 2 * 8192 + dab.pixel.y).unit();
    const float shore = from_pond(dab.point);
    if (shore < 1) return colors::clear;
    const float path = magnitude(at.y - 2.6F + 0.7F * smooth_noise(3, at.x / 9)) + speck * 0.6F;
    if (path < 1 || shore < 1.05F + 0.1F * speck)
      return speck > 0.9F ? rgb(0xb09c74) : path < 0.6F ? rgb(0x9c845c) : rgb(0x887050);
    return greens[static_cast<std::size_t>(
        clamp(1.5F + 2.2F * smooth_noise(1, at / 2.5F) + speck * 1.1F, 0, 3))];
  });
  pen.floor(pond.grown({1, 1}), -0.02F, rgb(0xb0ccd8));
}

void paint_ruin(const Pen& pen) {
  const std::vector stone{rgb(0x585860), rgb(0x80807c), rgb(0x98948c), rgb(0xb0aca0)};
  for (int course = 0; course < 9; ++course) {
    const float y = static_cast<float>(course) * 0.42F;
    for (int block = 0; block < 10; ++block) {
      Random random = hash_random(course, block);
      const float x =
          ruin.min.x + (static_cast<float>(block) + 0.5F * static_cast<float>(course % 2)) * 0.7F;
      const float top = ruin.max.y * (0.45F + 0.55F * magnitude(cos((x - ruin.min.x) * 0.5F)));
      if (y > top) continue;
      pen.box({{x, y, ruin.min.z}, {x + 0.7F, y + 0.42F, ruin.max.z - 0.06F}}, stone[0]);
      pen.tinted(mix(colors::white, rgb(0xb8c0a8), random.unit()))
          .box({{x + 0.08F, y + 0.08F, ruin.min.z}, {x + 0.7F, y + 0.44F, ruin.max.z}},
               Brush::shaded(stone));
    }
  }
  for (int rock = 0; rock < 26; ++rock) {
    Random random = hash_random(77, rock);
    const Vec2 at = random.within({{0, -9}, {length_of_wood, 1}});
    const float radius = random.between(0.25F, 0.6F);
    pen.stroke({at.x, 0, at.y}, radius, {at.x + radius, -0.1F, at.y}, radius * 0.8F,
               Brush::shaded(stone));
  }
}

}  // namespace

void LandPainter::operator()(Painting& painting) {
  PixelLayer& layer = painting.frame.pixels();
  const Instant when = *instant_of(painting);
  const auto steps = [](Color color) { return std::bit_cast<std::uint32_t>(color) & 0xfffcfcfc; };
  const auto coarse = [&](Color color) { return std::bit_cast<Color>(steps(color)); };

  const Color mist = coarse(layer.sky->horizon);
  const Color near =
      coarse(mix(rgb(0x285858), rgb(0x90a8c0), layer.weather.snow * 0.6F) * layer.lighting.sky);
  const Pen from_horizon = layer.sky_pen().shifted({0, static_cast<int>(layer.sky->horizon_row)});
  hills_.draw(from_horizon, hash_random(steps(mist), steps(near)).state,
              [&](const Pen& pen) { paint_hills(pen, mist, near); });

  const Color grass = coarse(
      by_season(when, std::array{rgb(0x68a040), rgb(0x5c9038), rgb(0x888440), rgb(0x787050)}));
  const bool frozen =
      painting.current.resource<WeatherNow>()->cover.ice[0] > GroundCover::bearing_ice;
  ground_.draw(
      layer.pen(), painting.current, hash_random(steps(grass), frozen).state, [&](const Pen& pen) {
        paint_floor(pen, grass);
        if (!frozen)
          pen.finished(PixelFinish::mirror).floor(pond.grown({1, 1}), -0.02F, rgb(0x204858));
        paint_ruin(pen);
      });
}

}  // namespace forest
