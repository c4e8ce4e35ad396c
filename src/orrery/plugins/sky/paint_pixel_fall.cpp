// Rain and snow in a pixel layer. The air is cut into cells, which fall and drift as one, and each
// has its own few drops. So a drop's place follows from the time alone.
#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>
#include <orrery/plugins/weather/weather.hpp>

namespace orrery {
namespace {

class Downpour {
 public:
  Downpour(PixelLayer& layer, const WeatherNow& now, const PixelFall& fall, double seconds,
           float later)
      : layer_(layer),
        pen_(layer.pen().glowing(0.3F)),
        now_(now),
        fall_(fall),
        seconds_(seconds),
        drift_(now.drift[0] + now.conditions.wind.x * later),
        pixel_(1 / layer.projection().pixels_per_metre()) {}

  void paint_rain(float amount) const {
    const float speed = 250 * pixel_;
    const Vec3 streak = Vec3{now_.conditions.wind.x, -speed, 0} * 0.024F;
    each_drop(1, amount * 9, speed, 1, [&](Vec3 at, Random& random) {
      const float stop = floor_under(at);
      if (at.y > stop) {
        pen_.line(at - streak, at, rgb(0xd0e0f8).faded(random.between(0.22F, 0.5F)));
        return;
      }
      // It has landed, and splashes while it would fall a little farther.
      const float age = (stop - at.y) / (speed * 0.13F);
      if (age > 1) return;
      const Vec3 hit{at.x - streak.x / streak.y * (at.y - stop), stop + pixel_, at.z};
      for (const float side : {-1.0F, 1.0F}) {
        pen_.dot(hit + Vec3{side * (0.6F + 2 * age), 7 * age * (1 - age), 0} * pixel_,
                 rgb(0xe0ecff).faded(0.7F - 0.4F * age));
      }
    });
  }

  void paint_snow(float amount) const {
    const Pen pen = pen_.finished(PixelFinish::bare);
    each_drop(2, amount * 12, 16 * pixel_, 0.6F, [&](Vec3 at, Random& random) {
      const auto turns = static_cast<float>(std::fmod(seconds_ * 0.4, 1));
      at.x += 3 * pixel_ * sin(tau * (turns + random.unit()));
      if (at.y < floor_under(at)) return;
      const Color flake = rgba(0xffffffe8);
      pen.dot(at, flake);
      if (!random.chance(0.3F * (at.z - fall_.back) / (fall_.front - fall_.back))) return;
      for (const Vec3 part : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{1, 1, 0}})
        pen.dot(at + part * pixel_, flake.faded(0.7F));
    });
  }

 private:
  [[nodiscard]] float floor_under(Vec3 at) const {
    float height = fall_.ground;
    for (const PixelRoof& roof : layer_.roofs()) {
      if (roof.cover >= 1 && roof.area.contains({at.x, at.z}))
        height = greater(height, roof.height);
    }
    return height;
  }

  /// `count` is of the drops in a cell, and `carried` the share of the wind that they take.
  void each_drop(int sort, float count, float speed, float carried, const auto& visit) const {
    const auto [corner, size] = layer_.raster().area();
    Rect seen{{1e9F, 1e9F}, {-1e9F, -1e9F}};
    for (int i = 0; i < 8; ++i) {
      const float depth = layer_.projection().project({0, 0, i < 4 ? fall_.back : fall_.front}).z;
      const Vec2 point =
          layer_.projection()
              .point_at(to_vec2(corner + Int2{i % 2 * size.x, i / 2 % 2 * size.y}), depth)
              .xy();
      seen = seen.joined({point, point});
    }
    const double side = 32 * pixel_;
    const double fallen = seconds_ * speed;
    const double blown = drift_ * carried;
    const auto cell = [&](double metres) {
      return static_cast<std::int64_t>(std::floor(std::clamp(metres / side, -1e15, 1e15)));
    };
    const std::int64_t left = cell(seen.min.x - blown) - 1;
    const std::int64_t right = std::min(cell(seen.max.x - blown) + 1, left + 256);
    const std::int64_t low = cell(greater(seen.min.y, fall_.ground) + fallen) - 1;
    const std::int64_t high = std::min(cell(seen.max.y + fallen), low + 256);
    count = clamp_number(count * fall_.density, 0, 256);
    for (std::int64_t y = low; y <= high; ++y) {
      for (std::int64_t x = left; x <= right; ++x) {
        const Vec2 start{static_cast<float>(static_cast<double>(x) * side + blown),
                         static_cast<float>(static_cast<double>(y) * side - fallen)};
        const int drops = static_cast<int>(count + hash_random(sort, x, y).unit());
        for (int drop = 0; drop < drops; ++drop) {
          Random random = hash_random(sort, x, y, drop);
          const Vec2 within = random.within({{}, {1, 1}}) * static_cast<float>(side);
          visit(to_vec3(start + within, random.between(fall_.back, fall_.front)), random);
        }
      }
    }
  }

  const PixelLayer& layer_;
  Pen pen_;
  const WeatherNow& now_;
  const PixelFall& fall_;
  double seconds_;
  double drift_;
  float pixel_;  ///< in metres
};

}  // namespace

void paint_pixel_fall(PixelLayer& layer, const World& world, float fraction,
                      const PixelFall& fall) {
  const auto* now = world.resource<WeatherNow>();
  if (now == nullptr || !(now->conditions.falls > 0 && fall.back <= fall.front)) return;
  const Time time = *world.resource<Time>();
  const float later = (fraction - 1) * time.dt();
  const Downpour downpour(layer, *now, fall, time.seconds() + later, later);
  const float frozen = now->conditions.frozen_share();
  if (frozen < 1) downpour.paint_rain(now->conditions.falls * (1 - frozen));
  if (frozen > 0) downpour.paint_snow(now->conditions.falls * frozen);
}

Painter pixel_fall_painter(const PixelFall& fall) {
  return [fall](Painting& painting) {
    paint_pixel_fall(painting.frame.pixels(), painting.current, painting.fraction, fall);
  };
}

}  // namespace orrery
