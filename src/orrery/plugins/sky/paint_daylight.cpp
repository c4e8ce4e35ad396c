#include <orrery/plugins/sky/daylight.hpp>

#include <algorithm>

namespace orrery {

std::vector<Daylight> earthly_daylights() {
  return {{degrees(-17), rgb(0x050a1e), rgb(0x121c3c), rgb(0x000000), rgb(0x39477a), rgb(0xff6030),
           0, 1},
          {degrees(-9), rgb(0x0c173c), rgb(0x283462), rgb(0x482238), rgb(0x434d82), rgb(0xff6030),
           0, 0.5F},
          {degrees(-4), rgb(0x1c3068), rgb(0x6a6490), rgb(0xb85a38), rgb(0x626698), rgb(0xff6030),
           0, 0.05F},
          {degrees(-1), rgb(0x2a4886), rgb(0xa88c9c), rgb(0xe87c38), rgb(0x7874a0), rgb(0xff6a34),
           0, 0},
          {degrees(3), rgb(0x3a60a4), rgb(0xd4b0a8), rgb(0xe8964a), rgb(0x8484ac), rgb(0xffa05c),
           2.4F, 0},
          {degrees(11), rgb(0x3d72c0), rgb(0xcfd0d8), rgb(0xa88858), rgb(0x8a98bc), rgb(0xffd6a0),
           1.8F, 0},
          {degrees(32), rgb(0x3572d2), rgb(0xb2cfee), rgb(0x5e5a50), rgb(0x8ca3c8), rgb(0xfff2dc),
           1.15F, 0},
          {degrees(65), rgb(0x2f6ed4), rgb(0xaecdf0), rgb(0x56544e), rgb(0x8aa2c8), rgb(0xfff6e8),
           0.95F, 0}};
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
