#include <orrery/plugins/sky/daylight.hpp>

#include <algorithm>

namespace orrery {

std::vector<Daylight> earthly_daylights() {
  return {
      {degrees(-17), rgb(0x060c24), rgb(0x182650), rgb(0x000000), rgb(0x44548a), rgb(0xff6030), 0,
       1},
      {degrees(-9), rgb(0x0c173c), rgb(0x2c3a6c), rgb(0x582838), rgb(0x4a568c), rgb(0xff6030), 0,
       0.5F},
      {degrees(-4), rgb(0x1a3068), rgb(0x6a6490), rgb(0xc85a30), rgb(0x5e6494), rgb(0xff6030), 0,
       0.05F},
      {degrees(-1), rgb(0x244480), rgb(0xa88490), rgb(0xf07828), rgb(0x6e7098), rgb(0xff6a34), 0,
       0},
      {degrees(3), rgb(0x2c5898), rgb(0xc8a498), rgb(0xf88c28), rgb(0x767ca4), rgb(0xff9c50), 3, 0},
      {degrees(11), rgb(0x3068b8), rgb(0xc8c4c4), rgb(0xc88c40), rgb(0x7c8cb0), rgb(0xffd094), 2,
       0},
      {degrees(32), rgb(0x2c6cd0), rgb(0xaccdee), rgb(0x5e5a50), rgb(0x7e96bc), rgb(0xfff0d8), 1.1F,
       0},
      {degrees(65), rgb(0x2868d0), rgb(0xaacdf0), rgb(0x56544e), rgb(0x7a92b8), rgb(0xfff4e4),
       0.85F, 0}};
}

Daylight daylight_at(std::span<const Daylight> all, float altitude, const Conditions& weather) {
  const auto next = std::ranges::upper_bound(all, altitude, {}, &Daylight::altitude);
  const Daylight& low = next == all.begin() ? *next : *(next - 1);
  const Daylight& high = next == all.end() ? low : *next;
  const float share =
      clamp_number((altitude - low.altitude) / greater(high.altitude - low.altitude, 1e-6F), 0, 1);
  Daylight light{.altitude = altitude,
                 .strength = mix(low.strength, high.strength, share),
                 .starlight = mix(low.starlight, high.starlight, share)};
  for (const auto part : {&Daylight::zenith, &Daylight::horizon, &Daylight::glow,
                          &Daylight::ambient, &Daylight::sunlight})
    light.*part = mix(low.*part, high.*part, share);

  const float overcast = weather.clouds * weather.clouds * weather.clouds;
  const auto greyed = [](Color color, float gain) {
    const float level = gain * (0.3F * color.r + 0.55F * color.g + 0.15F * color.b);
    return Color{detail::to_channel(0.95F * level), detail::to_channel(level),
                 detail::to_channel(1.09F * level)};
  };
  const float gloom = 1 - 0.3F * weather.falls * (1 - weather.frozen_share());
  light.zenith = mix(light.zenith, greyed(light.horizon, 0.8F * gloom), overcast);
  light.horizon =
      mix(light.horizon, greyed(light.horizon, gloom), greater(overcast, 0.6F * weather.fog));
  light.ambient = mix(light.ambient, greyed(light.ambient, 1.18F * gloom), overcast);
  light.glow = mix(light.glow, colors::black, 0.7F * overcast);
  light.strength *= 1 - 0.6F * overcast;
  light.starlight *= 1 - overcast;
  return light;
}

}  // namespace orrery
