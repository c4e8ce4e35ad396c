#include <orrery/frame/pixels/brush.hpp>

#include <orrery/core/result.hpp>

namespace orrery {

Brush Brush::dithered(Color first, Color second, float share) {
  return [=](const Dab& dab) { return dither_at(dab.pixel) < share ? second : first; };
}

Brush Brush::gradient(Vec3 from, Color first, Vec3 to, Color second, int steps) {
  if (steps < 1) stop("a gradient needs at least 1 step, not {}.", steps);
  const auto count = static_cast<float>(steps);
  const Vec3 rise = (to - from) * (count / greater(dot(to - from, to - from), 1e-12F));
  return [=](const Dab& dab) {
    const float level = clamp_number(dot(dab.point - from, rise) + dither_at(dab.pixel), 0, count);
    return mix(first, second, static_cast<float>(static_cast<int>(level)) / count);
  };
}

Brush Brush::tiled(const Image& picture) {
  if (picture.empty()) stop("a tiled Brush needs a picture with pixels in it.");
  return [tile = &picture](const Dab& dab) {
    const auto within = [](int x, int period) { return (x % period + period) % period; };
    return tile->at(within(dab.pixel.x, tile->width()), within(dab.pixel.y, tile->height()));
  };
}

Brush Brush::shaded(std::vector<Color> tones, Vec3 light) {
  if (tones.empty()) stop("a shaded Brush needs at least one tone.");
  return [tones = std::move(tones), light = normalized(light)](const Dab& dab) {
    const auto count = static_cast<float>(tones.size());
    const float level = (0.3F + 0.7F * dot(dab.facing, light)) * count;
    return tones[static_cast<std::size_t>(clamp_number(level, 0, count - 1))];
  };
}

Color toned(Color color, float steps) {
  const float down = greater(-steps, 0);
  const float up = greater(steps, 0);
  const auto channel = [&](float value, float fall, float floor, float gain, float lift) {
    const float kept = 1 / (1 + fall * down * (1 + 0.3F * down));
    return detail::to_channel(mix(floor, value, kept) * (1 + gain * up) + lift * up);
  };
  return {channel(color.r, 0.40F, 6, 0.16F, 17), channel(color.g, 0.27F, 10, 0.13F, 9),
          channel(color.b, 0.24F, 30, 0.07F, 5), color.a};
}

}  // namespace orrery
