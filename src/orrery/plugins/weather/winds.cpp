#include <orrery/plugins/weather/winds.hpp>

#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/ecs/world.hpp>

namespace orrery {
namespace {

constexpr int gusts_a_period = 512;

/// The fraction of a line at which it is first in the box, or else 1.
float entry_into(const Bounds& box, Vec3 from, Vec3 way) {
  float first = 0;
  float last = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (way[axis] == 0) {
      if (from[axis] < box.min[axis] || from[axis] > box.max[axis]) return 1;
      continue;
    }
    const float low = (box.min[axis] - from[axis]) / way[axis];
    const float high = (box.max[axis] - from[axis]) / way[axis];
    first = greater(first, lesser(low, high));
    last = lesser(last, greater(low, high));
  }
  return first <= last ? first : 1;
}

}  // namespace

WeatherAir::WeatherAir(const WeatherNow* now, const Climate* climate, const Seed* seed,
                       const Ground* ground, const Heats& heats, const Breaks& breaks)
    : now_(climate != nullptr ? now : nullptr), climate_(climate), ground_(ground) {
  if (now_ == nullptr) return;
  key_ = hash_random(seed != nullptr ? seed->value : 0, Name("gusts").id()).state;
  if (climate->side_view) ground_ = nullptr;
  heats.each([&](Entity entity, const Position& at, const Updraught& warmth) {
    if (warmth.radius > 0 && warmth.degrees > 0 && warmth.radius + warmth.degrees < 1e9F)
      heats_.push_back({entity, upright(at.xyz()), warmth});
  });
  std::ranges::sort(heats_, {}, &Plume::entity);
  breaks.each([&](const Position& at, const Windbreak& wall) {
    breaks_.push_back({upright(at.xyz() - wall.size / 2), upright(at.xyz() + wall.size / 2)});
  });
}

WeatherAir::WeatherAir(const World& world, const Ground* ground)
    : WeatherAir(world.resource<WeatherNow>(), world.resource<Climate>(), world.resource<Seed>(),
                 ground, world.query<const Position, const Updraught>(),
                 world.query<const Position, const Windbreak>()) {}

Vec3 WeatherAir::upright(Vec3 way) const {
  return climate_->side_view ? Vec3{way.x, way.z, way.y} : way;
}

float WeatherAir::exposure(Vec3 point) const {
  // Shelter reaches less far the higher one is, since the wind comes down again behind a wall.
  const Vec3 way = to_vec3(normalized(now_->conditions.wind) * -1, 0.06F) * climate_->shelter;
  float open = 1;
  for (const Bounds& box : breaks_) open = lesser(open, entry_into(box, point, way));
  if (ground_ != nullptr && !ground_->is_bare()) {
    const Vec3 from = to_vec3(point.xy(), greater(point.z, ground_->height(point.xy()) + 0.05F));
    if (const std::optional<GroundHit> hit = ground_->ray(from, from + way, {}))
      open = lesser(open, hit->fraction);
  }
  return mix(0.1F, 1, open);
}

float WeatherAir::in_plume(const Plume& heat, Vec3 point) const {
  constexpr float radii_high = 16;
  const float rise = (point.z - heat.at.z) / heat.warmth.radius;
  if (!(rise > -1 && rise < radii_high)) return 0;
  const Vec2 wind = now_->conditions.wind;
  const Vec2 lean = wind * (greater(rise, 0) / (length(wind) + 6));
  const Vec2 off =
      ((point.xy() - heat.at.xy()) / heat.warmth.radius - lean) / (1 + 0.15F * greater(rise, 0));
  return greater(1 - dot(off, off), 0) * (rise < 0 ? 1 + rise : 1 - rise / radii_high);
}

Vec3 WeatherAir::wind_at(Vec3 point, float later) const {
  if (now_ == nullptr) return {};
  const Vec3 at = upright(point);
  const Vec2 mean = now_->conditions.wind;
  // The gusts are a pattern that the mean wind carries along.
  const float size = climate_->gust_size;
  const Vec2 place = (at.xy() - now_->drift_within(size * gusts_a_period, later)) / size;
  const Vec2 gust = mean * rough_noise(key_, place, 2, gusts_a_period) +
                    perpendicular(mean) * (0.5F * smooth_noise(key_ + 8, place, gusts_a_period));
  Vec3 wind = to_vec3((mean + gust * (1.5F * climate_->gustiness)) * exposure(at));

  const float above = at.z - (ground_ != nullptr ? ground_->height(at.xy()) : 0);
  const float thermal = greater(smooth_noise(key_ + 9, place / 2, gusts_a_period / 2) - 0.1F, 0);
  wind.z = 6 * now_->sunshine * thermal * clamp_number(above / 5, 0, 1);
  for (const Plume& heat : heats_) {
    // What buoyancy gives air of that warmth as it rises through the width of its source.
    constexpr float gravity_a_degree = 9.81F / 288;
    wind.z += in_plume(heat, at) *
              square_root(4 * gravity_a_degree * heat.warmth.degrees * heat.warmth.radius);
  }
  return upright(wind);
}

float WeatherAir::rain() const {
  return now_ != nullptr ? now_->conditions.falls * (1 - now_->conditions.frozen_share()) : 0;
}

float WeatherAir::damp() const {
  return now_ != nullptr ? greater(now_->conditions.falls,
                                   lesser(now_->cover.snow[0] / GroundCover::lying_snow, 0.7F))
                         : 0;
}

float WeatherAir::temperature(Vec3 point) const {
  if (now_ == nullptr) return Air::temperature(point);
  const Vec3 at = upright(point);
  float sum = now_->conditions.temperature - climate_->lapse * (at.z - climate_->lowest);
  for (const Plume& heat : heats_) {
    const float share = in_plume(heat, at);
    sum += heat.warmth.degrees * share * share;
  }
  return sum;
}

WeatherAir::Source::Source(Access& access)
    : now_(access),
      climate_(access),
      seed_(access),
      ground_(access),
      heats_(access),
      breaks_(access) {}

WeatherAir WeatherAir::Source::make(const SystemRun& run) const {
  return {&*now_.make(run),    &*climate_.make(run), &*seed_.make(run),
          &*ground_.make(run), heats_.make(run),     breaks_.make(run)};
}

}  // namespace orrery
