// Random numbers that are the same on every platform, in place of <random>, whose distributions
// are not. Not for secrets.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <utility>

#include <orrery/core/name.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

namespace detail {
inline constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

/// SplitMix64's output function: a permutation in which every bit affects every other.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}
}  // namespace detail

/// A seeded stream (SplitMix64). It is a plain value: keep it in a component or a resource.
/// C++ leaves the order of a call's arguments open, so never draw twice in one expression; the
/// vector draws are here for that.
struct Random {
  std::uint64_t state = 0;

  constexpr std::uint64_t bits() { return detail::scramble(state += detail::golden_step); }
  /// In [0, 1).
  constexpr float unit() { return static_cast<float>(bits() >> 40) * 0x1p-24F; }
  /// In [low, high).
  constexpr float between(float low, float high) {
    const float value = mix(low, high, unit());
    return value == high ? low : value;
  }
  constexpr bool chance(float probability) { return unit() < probability; }
  /// In [0, count), without bias.
  std::uint64_t below(std::uint64_t count);
  /// From `low` to `high`, both included.
  int integer(int low, int high);
  /// Normally distributed.
  float normal(float mean = 0, float deviation = 1);

  constexpr Vec2 within(const Rect& box) {
    return {between(box.min.x, box.max.x), between(box.min.y, box.max.y)};
  }
  constexpr Vec3 within_bounds(const Bounds& box) {
    const Vec2 point = within(box.xy());
    return to_vec3(point, between(box.min.z, box.max.z));
  }
  /// A vector of length 1.
  Vec2 direction();
  Vec2 in_disc(float radius);

  template <class T>
  void shuffle(std::span<T> items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

  /// An independent stream, which leaves this one as it is.
  [[nodiscard]] constexpr Random fork(Name name) const;
  friend constexpr bool operator==(Random, Random) = default;
};

/// Stateless randomness: a stream that depends on the keys alone, so it needs no storage and no
/// order. `hash_random(seed, time.tick, entity.id()).chance(0.1F)`
template <std::integral... Keys>
constexpr Random hash_random(Keys... keys) {
  std::uint64_t state = 0;
  ((state = detail::scramble((state + detail::golden_step) ^ static_cast<std::uint64_t>(keys))),
   ...);
  return {state};
}

constexpr Random Random::fork(Name name) const { return hash_random(state, name.id()); }

extern template const Type& type_of<Random>();

}  // namespace orrery
