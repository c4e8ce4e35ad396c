// The two scenes that Orrery's bodies and Box2D both run, with no sleeping.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <orrery/core/random.hpp>

namespace physics_scenes {
using orrery::Vec2;

inline constexpr int steps = 600;
inline constexpr float gravity = 10;
inline constexpr float friction = 0.6F;
inline constexpr float radius = 0.25F;
inline constexpr float half_pit = 20;
inline constexpr int pyramid_rows = 100;

inline std::vector<Vec2> circles() {
  constexpr int columns = 64;
  orrery::Random random{1};
  std::vector<Vec2> places(5000);
  for (int i = 0; Vec2& place : places) {
    place = orrery::to_vec2({i % columns, i / columns}) * 0.6F + Vec2{-18.9F, 0.5F} +
            random.within({{-0.04F, -0.04F}, {0.04F, 0.04F}});
    ++i;
  }
  return places;
}

/// The top box is the last.
inline std::vector<Vec2> pyramid() {
  std::vector<Vec2> places;
  for (int row = 0; row < pyramid_rows; ++row) {
    for (int i = 0; i < pyramid_rows - row; ++i)
      places.push_back(orrery::to_vec2({2 * i + row - pyramid_rows + 1, 2 * row + 1}) / 2);
  }
  return places;
}

/// Millimetres, among the circles that overlap.
struct Overlaps {
  double mean = 0;
  double deepest = 0;
};

inline Overlaps overlaps_of(std::span<const Vec2> places) {
  Overlaps found;
  int count = 0;
  for (std::size_t a = 0; a < places.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double depth = 1000 * (2 * radius - length(places[a] - places[b]));
      if (depth <= 0) continue;
      found = {found.mean + depth, std::max(found.deepest, depth)};
      ++count;
    }
  }
  return {found.mean / std::max(count, 1), found.deepest};
}

inline bool all_in_the_pit(std::span<const Vec2> places) {
  return std::ranges::all_of(
      places, [](Vec2 place) { return orrery::magnitude(place.x) < half_pit && place.y > 0; });
}

}  // namespace physics_scenes
