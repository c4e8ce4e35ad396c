#include <orrery/plugins/sky/pixel_sky.hpp>

#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/calendar/heavens.hpp>
#include <orrery/plugins/weather/weather.hpp>

namespace orrery {
namespace {

Color plus_light(Color base, Color added, float share) {
  const auto channel = [&](float a, float b) { return detail::to_channel(a + b * share); };
  return {channel(base.r, added.r), channel(base.g, added.g), channel(base.b, added.b)};
}

class PixelHeavens {
 public:
  PixelHeavens(PixelLayer& layer, const PixelSkyStyle& look, const Instant& when,
               const Conditions& weather)
      : layer_(layer),
        look_(look),
        weather_(weather),
        heavens_(Heavens::at(when)),
        day_(daylight_at(look.daylights, altitude_of(heavens_.sun), weather)),
        size_(to_vec2(layer.raster().area().size)),
        night_(clamp_number(0.2F - day_.altitude / degrees(8), 0, 1)),
        moonlight_(heavens_.moon_lit() * clamp(heavens_.moon.z * 8, 0, 1) * night_ *
                   (1 - weather.clouds * weather.clouds)) {}

  void set_light(float snow) const {
    Lighting& light = layer_.lighting;
    // Art is drawn as it looks by day, so the sky and the sun together come to about white.
    const float gain = mix(lesser(0.95F + day_.altitude, 1.12F) + 0.2F * weather_.clouds,
                           look_.night_light, night_);
    light.sky =
        plus_light(colors::black, mix(day_.ambient, rgb(0xa0a0a0), 0.3F * (1 - night_)), gain);
    light.sky = plus_light(light.sky, look_.city_glow, 0.4F * night_);
    light.ground = plus_light(colors::black, light.sky, 0.85F + 0.15F * snow);
    const Vec3 source = day_.strength > 0 ? heavens_.sun : heavens_.moon;
    // It stands behind the scene, yet a painter would light the side that is seen.
    light.sun = {.toward = {-source.x, source.z, 0.55F},
                 .color = day_.strength > 0 ? day_.sunlight : rgb(0xa8c0ff),
                 .strength = day_.strength > 0 ? 0.58F * lesser(day_.strength, 1) *
                                                     lesser(0.5F + day_.altitude * 2, 1) *
                                                     (1 - 0.6F * weather_.clouds * weather_.clouds)
                                               : 0.2F * moonlight_};
  }

  void set_sky(int drift) const {
    const bool by_sun = day_.altitude > degrees(-12);
    const float afterglow = clamp_number(1.3F - magnitude(day_.altitude) / degrees(8), 0, 1);
    const Color horizon = plus_light(day_.horizon, look_.city_glow, night_);
    const float gloom = weather_.clouds * weather_.clouds * (0.45F + 0.4F * weather_.falls);
    const Color bright =
        mix(mix(day_.sunlight, colors::white, 0.6F - 0.5F * afterglow),
            plus_light(mix(horizon, day_.horizon, 0.4F), rgb(0x303850), 0.3F + moonlight_), night_);
    layer_.sky = PixelSky{
        .zenith = plus_light(day_.zenith, look_.city_glow, 0.15F * night_),
        .horizon = horizon,
        .horizon_row = horizon_row(),
        .glow = by_sun ? day_.glow : plus_light(colors::black, rgb(0x202840), moonlight_),
        .glow_center = place_of(by_sun ? heavens_.sun : heavens_.moon),
        .glow_radius = size_.y * (by_sun ? 0.12F + 0.3F * afterglow : 0.12F),
        .clouds = weather_.clouds,
        .cloud_lit = mix(bright, horizon, gloom),
        .cloud_shaded = mix(mix(horizon, day_.zenith, 0.35F), rgb(0x202838), 0.1F + 0.3F * gloom),
        .cloud_drift = drift,
        .fog = 0.88F * weather_.fog + 0.15F * weather_.falls};
    layer_.weather.mist = horizon;
    layer_.weather.mist_from = look_.mist_from;
    layer_.weather.mist_depth = look_.visibility / (1 + 1.2F * weather_.falls + 4 * weather_.fog);
  }

  void paint_stars() const {
    if (day_.starlight <= 0.02F) return;
    const Pen pen = layer_.sky_pen();
    Random random{3};
    for (int i = 0; i < look_.stars; ++i) {
      const float polar = random.between(-1, 1);
      const Vec2 around = random.direction() * square_root(1 - polar * polar);
      const float rank = random.unit();
      const Vec3 way = heavens_.stars * to_vec3(around, polar);
      if (way.z < 0.05F || way.y > 0) continue;
      const Int2 pixel = pixel_holding(place_of(way));
      const Color behind = mix(layer_.sky->horizon, layer_.sky->zenith, lesser(way.z * 1.6F, 1));
      const Color hue = i % 5 == 0 ? rgb(0xffe0c0) : rgb(0xe0e8ff);
      pen.put(pixel, 1018, mix(behind, hue, day_.starlight * (0.25F + 0.75F * rank * rank)));
      if (rank < 0.96F) continue;
      for (const Int2 arm : {Int2{1, 0}, Int2{-1, 0}, Int2{0, 1}, Int2{0, -1}})
        pen.put(pixel + arm, 1018, mix(behind, hue, 0.3F * day_.starlight));
    }
  }

  void paint_sun() const {
    const Color rim = mix(day_.sunlight, colors::white, 0.55F);
    paint_ball(heavens_.sun, look_.sun_radius, 1016, [&](Vec3 facing) {
      return facing.z > 0.55F ? mix(rim, colors::white, 0.75F) : rim;
    });
  }

  void paint_moon() const {
    const Vec2 toward = normalized(place_of(heavens_.sun) - place_of(heavens_.moon));
    const float full = 2 * heavens_.moon_lit() - 1;
    const Vec3 light = to_vec3(toward * square_root(greater(1 - full * full, 0)), full);
    const Color behind = mix(day_.horizon, day_.zenith, clamp(heavens_.moon.z * 1.6F, 0, 1));
    paint_ball(heavens_.moon, look_.moon_radius, 1014, [&](Vec3 facing) {
      if (dot(facing, light) < 0) return night_ > 0.9F ? toned(behind, 0.3F) : colors::clear;
      const bool sea = smooth_noise(21, facing.xy() * 2.1F + Vec2{4.3F, 2.6F}) > 0.12F;
      return mix(behind, sea ? rgb(0xc0c4cc) : rgb(0xf8f4e4), 0.55F + 0.45F * night_);
    });
  }

 private:
  [[nodiscard]] float horizon_row() const {
    return static_cast<float>(
        pixel_holding(layer_.projection().project({0, look_.horizon, 0}).xy()).y -
        layer_.raster().area().corner.y);
  }

  /// The whole sky is squeezed into the picture: east to west across it, and the zenith at its top.
  [[nodiscard]] Vec2 place_of(Vec3 way) const {
    return {size_.x * (0.5F - 0.46F * way.x), horizon_row() * (1 - 0.98F * way.z)};
  }

  void paint_ball(Vec3 way, int radius, float depth, FunctionRef<Color(Vec3)> color_of) const {
    const Pen pen = layer_.sky_pen();
    const Int2 center = pixel_holding(place_of(way));
    const float reach = static_cast<float>(radius) + 0.4F;
    for (int y = -radius; y <= radius && static_cast<float>(center.y + y) < horizon_row(); ++y) {
      for (int x = -radius; x <= radius && radius > 0; ++x) {
        const Vec2 off = to_vec2({x, y}) / reach;
        if (dot(off, off) < 1)
          pen.put(center + Int2{x, y}, depth,
                  color_of(to_vec3(off, square_root(1 - dot(off, off)))));
      }
    }
  }

  PixelLayer& layer_;
  const PixelSkyStyle& look_;
  Conditions weather_;
  Heavens heavens_;
  Daylight day_;
  Vec2 size_;
  float night_;
  float moonlight_;
};

}  // namespace

void paint_pixel_sky(PixelLayer& layer, const World& world, float fraction,
                     const PixelSkyStyle& look) {
  const auto* almanac = world.resource<Almanac>();
  if (almanac == nullptr) return;
  const Time time = *world.resource<Time>();
  const auto* now = world.resource<WeatherNow>();
  const float later = time.tick > almanac->since ? fraction - 1 : 0;
  const PixelHeavens heavens(layer, look, almanac->now(time, later),
                             now != nullptr ? now->conditions : Conditions{});
  layer.weather.seconds = time.seconds() + (fraction - 1) * time.dt();
  int drift = 0;
  if (now != nullptr) {
    constexpr float hiding_snow = 0.06F;  // metres
    constexpr float metres_a_pixel = 2;
    layer.weather.snow = lesser(now->cover.snow[0] / hiding_snow, 1);
    layer.weather.wetness = now->cover.wetness;
    layer.weather.ripples =
        lesser(0.4F + now->conditions.falls + length(now->conditions.wind) / 12, 2);
    drift = static_cast<int>(now->drift_within(1024 * metres_a_pixel).x / metres_a_pixel);
  }
  heavens.set_light(layer.weather.snow);
  layer.lighting.darkness = clamp(1.3F - static_cast<float>(layer.lighting.sky.g) / 130, 0, 1);
  heavens.set_sky(drift);
  heavens.paint_stars();
  heavens.paint_sun();
  heavens.paint_moon();
}

ScenesPart pixel_sky_painter(PixelSkyStyle look) {
  return [look = std::move(look)](Scenes& scenes) -> Result<> {
    scenes.expect_plugin(plugin_name<Calendar>(), "pixel_sky_painter");
    if (look.daylights.empty() || !std::ranges::is_sorted(look.daylights, {}, &Daylight::altitude))
      return Error{ErrorCode::fault,
                   "a PixelSkyStyle needs at least one of `daylights`, in order of altitude."};
    if (!(look.visibility > 0) || std::max(look.sun_radius, look.moon_radius) > 512)
      return Error{ErrorCode::fault,
                   "a PixelSkyStyle needs `visibility` above 0, and radii of at most 512."};
    scenes.add([look](Painting& painting) {
      paint_pixel_sky(painting.frame.pixels(), painting.current, painting.fraction, look);
    });
    return {};
  };
}

}  // namespace orrery
