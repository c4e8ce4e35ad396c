#include <orrery/plugins/sky/detail/paint_falling.hpp>

#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>

namespace orrery::detail {

// They fill a box that repeats and lies just before the eye. It is scaled with the view, so that a
// landscape has rain as a street has, while moving the camera still moves through it.
void paint_falling(const Painting& painting, const WeatherNow& now, const Climate& climate,
                   Color light) {
  constexpr float box_metres = 14;  // that the drops' speeds are counted in
  Frame& frame = painting.frame;
  const Camera& camera = frame.camera();
  const float frozen =
      now.conditions.frozen_share(climate.lapse * (camera.elevation - climate.lowest));
  const Vec2 size = to_vec2(frame.size());
  const int count = static_cast<int>(clamp_number(now.conditions.falls, 0, 1) * 2600 *
                                     lesser(size.x / greater(size.y, 1), 4));
  if (count == 0) return;

  // In steps, since each change of scale shifts the pattern.
  float scale = 0x1p-10F;
  while (scale < camera.height / 3 && scale < 1e12F) scale *= 4;
  const Vec3 down = climate.side_view ? Vec3{0, -1, 0} : Vec3{0, 0, -1};
  const auto level = [&](Vec2 way) {
    return climate.side_view ? Vec3{way.x, 0, way.y} : to_vec3(way);
  };
  const float later = (painting.fraction - 1) * painting.current.resource<Time>()->dt();
  const Vec3 blown = level(now.drift_within(2 * box_metres, later) / (2 * box_metres));
  const Vec3 shift = blown - camera.focus() / scale - camera.forward() * 0.55F;
  const double seconds = painting.seconds();
  const auto wrapped = [](double place) { return static_cast<float>(place - std::floor(place)); };
  const Vec3 right = camera.right();
  const Vec3 up = camera.up();
  const Vec3 ahead = camera.forward();
  const auto seen = [&](Vec3 way) {
    return Vec2{dot(way, right), -dot(way, up)} * (1.3F * size.y / dot(way, ahead)) + size / 2;
  };

  for (int drop = 0; drop < count; ++drop) {
    Random random = hash_random(drop);
    const bool is_snow = random.chance(frozen);
    const float speed = random.between(0.8F, 1.2F) * (is_snow ? 1.3F : 11) / box_metres;
    Vec3 place = random.within_bounds({{}, {1, 1, 1}}) + shift + down * wrapped(seconds * speed);
    if (is_snow)
      place += level(direction(tau * wrapped(seconds * 2 * speed + random.unit())) * 0.012F);
    place = Vec3{wrapped(place.x), wrapped(place.y), wrapped(place.z)} - Vec3{0.5F, 0.5F, 0.5F};
    const float fade = clamp(6 * (0.5F - length(place)), 0, 1);
    place += ahead * 0.55F;
    if (fade == 0) continue;
    const float near = size.y / 720 / dot(place, ahead);
    if (is_snow) {
      frame.overlay().disc(seen(place), lesser(0.85F * near, size.y / 150),
                           light.faded(0.9F * fade), -2);
    } else {
      const Vec3 way = (down * speed + level(now.conditions.wind / (2 * box_metres))) * 0.028F;
      frame.overlay().line(seen(place - way), seen(place), greater(0.5F * near, 1),
                           light.faded(0.3F * fade), -2);
    }
  }
}

}  // namespace orrery::detail
