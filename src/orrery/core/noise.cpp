#include <orrery/core/noise.hpp>

#include <cmath>

#include <orrery/core/random.hpp>

namespace orrery {
namespace {

float faded_in(float x) { return x * x * x * (x * (x * 6 - 15) + 10); }

}  // namespace

float smooth_noise(std::uint64_t key, double place) {
  const double limited = place > -1e15 && place < 1e15 ? place : 0;
  const double whole = std::floor(limited);
  const auto at = [&](int step) {
    return hash_random(key, static_cast<std::int64_t>(whole) + step).between(-1, 1);
  };
  return mix(at(0), at(1), faded_in(static_cast<float>(limited - whole)));
}

float smooth_noise(std::uint64_t key, Vec2 place, int period) {
  const Vec2 limited{clamp_number(place.x, -1e9F, 1e9F), clamp_number(place.y, -1e9F, 1e9F)};
  const Vec2 whole{std::floor(limited.x), std::floor(limited.y)};
  const Vec2 part = limited - whole;
  const auto node = [&](float first, int step) {
    const int index = static_cast<int>(first) + step;
    return static_cast<std::uint32_t>(period > 0 ? (index % period + period) % period : index);
  };
  const auto at = [&](int x, int y) {
    const std::uint64_t bits =
        hash_random(key, std::uint64_t{node(whole.x, x)} << 32 | node(whole.y, y)).state;
    const Vec2 slope =
        to_vec2({static_cast<int>(bits & 0xffff), static_cast<int>(bits >> 48)}) * 0x1p-15F -
        Vec2{1, 1};
    return dot(slope, part - to_vec2({x, y}));
  };
  const float across = faded_in(part.x);
  return clamp(1.4F * mix(mix(at(0, 0), at(1, 0), across), mix(at(0, 1), at(1, 1), across),
                          faded_in(part.y)),
               -1, 1);
}

float rough_noise(std::uint64_t key, Vec2 place, int layers, int period, float roughness) {
  float sum = 0;
  float strength = 1;
  for (int layer = 0; layer < layers && layer < 16; ++layer, strength *= roughness) {
    // Each is moved, since all are 0 at their nodes.
    const Vec2 shift = Vec2{0.37F, 0.61F} * static_cast<float>(layer);
    sum += strength * smooth_noise(key + layer, place * static_cast<float>(1 << layer) + shift,
                                   period < 1 << 15 ? period << layer : 0);
  }
  return clamp(sum * 0.8F, -1, 1);
}

}  // namespace orrery
