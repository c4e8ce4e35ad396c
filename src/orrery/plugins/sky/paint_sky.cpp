#include <orrery/plugins/sky/paint.hpp>

#include <orrery/core/log.hpp>
#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/frame/relief.hpp>
#include <orrery/plugins/calendar/heavens.hpp>
#include <orrery/plugins/meshes/paint.hpp>
#include <orrery/plugins/sky/detail/paint_falling.hpp>

namespace orrery {
namespace {

/// Seas and craters.
Image usual_moon() {
  constexpr int side = 128;
  Image face({side, side});
  for (int i = 0; i < side * side; ++i) {
    const Vec2 place = to_vec2({i % side, i / side}) / side;
    const float sea = clamp(0.5F + 4 * rough_noise(21, place * 3, 3), 0, 1);
    face.pixels()[i] = mix(mix(rgb(0xf4f0e6), rgb(0xa4a8b4), sea), colors::black,
                           0.08F + 0.12F * rough_noise(31, place * 14, 2));
  }
  Random random{5};
  for (int crater = 0; crater < 24; ++crater) {
    const Vec2 at = random.within({{}, {side, side}});
    const float radius = random.between(1.5F, 5);
    face.disc(at, radius + 1, rgba(0xffffff38)).disc(at, radius, rgba(0x40404c38));
  }
  return face;
}

std::vector<SkyStar> usual_stars(const World& world) {
  Result<std::vector<SkyStar>> real = load_stars(bright_star_catalogue);
  if (real) return std::move(*real);
  if (real.error().code != ErrorCode::not_found) notify_once("{}", real.error().text());
  const auto* seed = world.resource<Seed>();
  return seeded_stars(seed != nullptr ? seed->value : 0);
}

Color light_sum(Color one, float one_share, Color other, float other_share) {
  const Vec4 sum = to_linear(one) * one_share + to_linear(other) * other_share;
  return from_linear({lesser(sum.x, 1), lesser(sum.y, 1), lesser(sum.z, 1), 1});
}

class SkyPainter {
 public:
  SkyPainter(SkyStyle look, const World& world) : look_(std::move(look)) {
    lasting_.vault = share_picture(std::exchange(look_.vault, {}));
    lasting_.sun.face = share_picture(std::exchange(look_.sun.face, {}));
    lasting_.moon.face =
        share_picture(look_.moon.face.empty() ? usual_moon() : std::exchange(look_.moon.face, {}));
    lasting_.stars =
        std::make_shared<const StarField>(look_.stars ? *look_.stars : usual_stars(world));
    lasting_.galaxy = toward_star(12.857F, 27.13F);
  }

  void operator()(Painting& painting) const {
    const std::optional<Instant> when = instant_of(painting);
    if (!when) return;
    const auto* now = painting.current.resource<WeatherNow>();
    const auto* climate = painting.current.resource<Climate>();
    const Conditions weather = now != nullptr ? now->conditions : Conditions{};
    const Heavens heavens = Heavens::at(*when);
    const Daylight day = daylight_at(look_.daylights, altitude_of(heavens.sun), weather);
    Lighting lighting = lighting_under(painting.current, heavens, day, weather);
    Sky sky = sky_under(heavens, day, lighting);
    Weathering ground{.foliage = by_season(*when, look_.foliage)};
    if (now != nullptr && climate != nullptr) add_weather(painting, *now, *climate, sky, ground);
    // Snow throws light back up, and the clouds throw it down again.
    const float snowy = ground.snow_at(painting.frame.camera().elevation);
    lighting.ground = light_sum(lighting.ground, 1, lighting.sky, 0.8F * snowy);
    lighting.sky = light_sum(lighting.sky, 1 + snowy * (0.25F + 0.6F * weather.clouds), {}, 0);
    if (look_.adjust) look_.adjust(painting, sky, lighting);

    Frame& frame = painting.frame;
    frame.set_lighting(lighting);
    frame.set_sky(sky);
    frame.set_weathering(ground);
    if (now != nullptr && climate != nullptr)
      detail::paint_falling(painting, *now, *climate,
                            light_sum(day.ambient, 2.4F, day.sunlight, 0.2F * day.strength));
  }

 private:
  /// The sun gives the light until it has set, and then the moon.
  [[nodiscard]] Lighting lighting_under(const World& world, const Heavens& heavens,
                                        const Daylight& day, const Conditions& weather) const {
    const auto* given = world.resource<Lighting>();
    Lighting lighting{.sun = sun_of(world).value_or(Sun{.color = colors::white}),
                      .sky = day.ambient,
                      .smooth_edges = given == nullptr || given->smooth_edges};
    lighting.darkness = clamp_number(0.5F - day.altitude / degrees(5), 0, 1);
    Sun& sun = lighting.sun;
    if (day.strength > 0) {
      sun.toward = to_vec3(heavens.sun.xy(), greater(heavens.sun.z, 0.02F));
      sun.color = sun.color * day.sunlight * look_.sun.tint;
      sun.strength *= day.strength;
    } else {
      const float dusk = clamp_number(-day.altitude / degrees(7) - 0.15F, 0, 1);
      sun.toward = heavens.moon;
      sun.color = rgb(0xa8c0ff) * look_.moon.tint;
      sun.strength *= look_.moonlight * dusk * heavens.moon_lit() *
                      clamp(heavens.moon.z * 12, 0, 1) *
                      (1 - 0.6F * weather.clouds * weather.clouds);
    }
    lighting.ground = light_sum(day.ambient, 0.35F, sun.color * rgb(0xd8c8a0),
                                0.12F * sun.strength * greater(sun.toward.z, 0));
    return lighting;
  }

  [[nodiscard]] Sky sky_under(const Heavens& heavens, const Daylight& day,
                              const Lighting& lighting) const {
    Sky sky = lasting_;
    sky.zenith = day.zenith;
    sky.horizon = day.horizon;
    sky.glow = day.glow;
    sky.vault_tint = mix(colors::white, rgb(0x8890b8), day.starlight);
    sky.sun = {heavens.sun, look_.sun.size, day.sunlight * look_.sun.tint, sky.sun.face ? 1.2F : 4,
               sky.sun.face};
    const float night = clamp_number(0.3F - day.altitude / degrees(8), 0, 1);
    sky.moon = {heavens.moon, look_.moon.size, look_.moon.tint,
                mix(look_.moon_by_day, 1.15F, night), sky.moon.face};
    sky.star_turn = heavens.stars;
    sky.starlight = day.starlight;
    sky.night = 0.7F * clamp_number(-day.altitude / degrees(9), 0, 1);
    sky.mist.haze = 1 / look_.visibility;
    // Clouds are high enough to keep the sun a while after the land has lost it.
    const float afterglow = clamp_number(1.3F - magnitude(day.altitude) / degrees(6), 0, 1);
    const Color lit = light_sum(day.ambient, 1.1F, lighting.sun.color,
                                0.62F * lesser(lighting.sun.strength, 1.1F));
    sky.clouds.lit = light_sum(lit, 1, day.glow, 0.45F * afterglow);
    sky.clouds.shaded = light_sum(day.ambient, 0.7F, lit,
                                  0.1F + 0.2F * clamp_number(day.altitude / degrees(30), 0, 1));
    return sky;
  }

  void add_weather(const Painting& painting, const WeatherNow& now, const Climate& climate,
                   Sky& sky, Weathering& ground) const {
    const Conditions& weather = now.conditions;
    const float later = (painting.fraction - 1) * painting.current.resource<Time>()->dt();
    sky.clouds.cover = weather.clouds;
    sky.clouds.height = climate.lowest + look_.cloud_height;
    sky.clouds.size = look_.cloud_size;
    if (look_.cloud_pace > 0)
      sky.clouds.drift =
          now.drift_within(sky.clouds.period() / look_.cloud_pace, later) * look_.cloud_pace;
    sky.mist = {(1 + 3 * weather.falls + weather.fog) / look_.visibility,
                110 * weather.fog / look_.visibility, climate.lowest, look_.fog_depth};

    constexpr float hiding_snow = 0.08F;  // metres
    for (std::size_t band = 0; band < ground.snow.size(); ++band)
      ground.snow[band] = lesser(now.cover.snow[band] / hiding_snow, 1);
    ground.lowest = climate.lowest;
    ground.highest = climate.highest;
    ground.wetness = now.cover.wetness;
    ground.waves = length(weather.wind) / 10;
  }

  SkyStyle look_;
  Sky lasting_;
};

}  // namespace

std::optional<Instant> instant_of(const Painting& painting) {
  const auto* almanac = painting.current.resource<Almanac>();
  if (almanac == nullptr) return std::nullopt;
  const Time time = *painting.current.resource<Time>();
  return almanac->now(time, time.tick > almanac->since ? painting.fraction - 1 : 0);
}

ScenesPart sky_painter(SkyStyle look) {
  return [look = std::move(look)](Scenes& scenes) -> Result<> {
    scenes.expect_plugin(plugin_name<Calendar>(), "sky_painter");
    if (look.daylights.empty() || !std::ranges::is_sorted(look.daylights, {}, &Daylight::altitude))
      return Error{ErrorCode::fault,
                   "a SkyStyle needs at least one of `daylights`, in order of altitude."};
    if (!(look.visibility > 0 && look.cloud_size > 0 && look.fog_depth > 0))
      return Error{ErrorCode::fault,
                   "a SkyStyle needs `visibility`, `cloud_size` and `fog_depth` above 0."};
    scenes.add(SkyPainter(look, scenes.world()));
    return {};
  };
}

}  // namespace orrery
