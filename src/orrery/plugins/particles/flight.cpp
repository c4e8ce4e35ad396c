#include <orrery/plugins/particles/flight.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/core/random.hpp>

namespace orrery {
namespace {

/// After a time under drag, how far each unit of the first velocity and of gravity have led.
struct Reaches {
  float by_velocity;
  float by_gravity;
};

Reaches reaches_after(float seconds, float drag) {
  const float x = drag * seconds;
  if (x < 0.25F) {  // the series, where the exact form would cancel
    const float curve = 0.5F - x * (1.0F / 6 - x * (1.0F / 24 - x * (1.0F / 120 - x / 720)));
    return {seconds * (1 - x * curve), seconds * seconds * curve};
  }
  const float coasted = (1 - exp(-x)) / drag;
  return {coasted, (seconds - coasted) / drag};
}

template <class T>
T over_life(const std::vector<T>& values, float share) {
  if (values.size() == 1) return values.front();
  const float place = share * static_cast<float>(values.size() - 1);
  const std::size_t before = std::min(static_cast<std::size_t>(place), values.size() - 2);
  return mix(values[before], values[before + 1], place - static_cast<float>(before));
}

template <class T>
T picked(const std::vector<T>& values, float share) {
  const auto place = static_cast<std::size_t>(share * static_cast<float>(values.size()));
  return values[std::min(place, values.size() - 1)];
}

float largest(Between range) { return greater(magnitude(range.low), magnitude(range.high)); }

}  // namespace

Flight::Flight(const Spray& spray, const ParticleStyle& style, std::uint32_t tick_rate,
               double seconds)
    : spray_(&spray), style_(&style) {
  const double since = Time{spray.since, tick_rate}.seconds();
  age_ = seconds - since;
  if (!spray.source) {
    if (age_ >= 0 && age_ < style.life.high) size_ = static_cast<std::size_t>(style.count);
    return;
  }
  // An emitter's births are counted from the game's beginning, so its Sprays join with no gap.
  const double rate = style.rate;
  const double phase = Random{spray.key}.unit();
  const auto born_before = [&](double time) { return std::ceil(time * rate - phase); };
  const double first = born_before(std::max(since, seconds - style.life.high));
  const double end = born_before(std::min(seconds, Time{spray.until, tick_rate}.seconds()));
  if (!(first < end && end < 0x1p62)) return;
  first_ = static_cast<std::int64_t>(first);
  first_birth_ = (first + phase) / rate - since;
  interval_ = 1 / rate;
  size_ = static_cast<std::size_t>(end - first);
}

double Flight::birth_of(std::size_t index) const {
  return first_birth_ + static_cast<double>(index) * interval_;
}

std::optional<Particle> Flight::particle(std::size_t index) const {
  const ParticleStyle& style = *style_;
  Random random = hash_random(spray_->key, first_ + static_cast<std::int64_t>(index));
  const auto draw = [&](Between range) {
    return range.low == range.high ? range.low : mix(range.low, range.high, random.unit());
  };
  const auto about_zero = [&](float width) { return draw({-width / 2, width / 2}); };

  const double born = birth_of(index);
  Particle one{.age = greater(0, static_cast<float>(age_ - born))};
  const float share = one.age / draw(style.life);
  if (share >= 1) return std::nullopt;

  const Vec2 along = spray_->heading;
  const auto turned = [&](Vec2 own) { return along * own.x + perpendicular(along) * own.y; };
  const Vec2 spot{about_zero(style.area.x), about_zero(style.area.y)};
  const Vec2 way = turned(direction(style.angle + about_zero(style.spread)));
  const float speed = draw(style.speed);
  const Vec3 velocity = to_vec3(way * speed, draw(style.climb)) + spray_->velocity * style.inherit;
  const auto [by_velocity, by_gravity] = reaches_after(one.age, style.drag);
  const Vec3 birthplace =
      spray_->from + spray_->velocity * static_cast<float>(born) + to_vec3(turned(spot));
  one.place = birthplace + velocity * by_velocity +
              (style.gravity + spray_->wind * style.drag) * by_gravity;

  one.size = over_life(style.sizes, share) * draw(style.scale);
  if (largest(style.spin) != 0) {
    one.rotation = draw(style.spin) * one.age;
    one.rotation += about_zero(tau);
  }
  one.color = over_life(style.colors, share);
  if (spray_->tint != colors::white) one.color = one.color * spray_->tint;
  if (!style.tints.empty()) one.color = one.color * picked(style.tints, random.unit());
  if (!style.images.empty())
    one.image = picked(style.images, style.one_image ? random.unit() : share);
  return one;
}

Vec3 Flight::center() const {
  return spray_->from + spray_->velocity * static_cast<float>(birth_of(size_ / 2));
}

float Flight::reach() const {
  const ParticleStyle& style = *style_;
  const float carried = length(spray_->velocity);
  const float fastest =
      largest(style.speed) + largest(style.climb) + carried * magnitude(style.inherit);
  const auto [by_velocity, by_gravity] = reaches_after(style.life.high, style.drag);
  return carried * static_cast<float>(interval_ * static_cast<double>(size_) / 2) +
         length(style.area) / 2 + fastest * by_velocity +
         length(style.gravity + spray_->wind * style.drag) * by_gravity;
}

}  // namespace orrery
