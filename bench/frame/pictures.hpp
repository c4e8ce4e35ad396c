#pragma once

#include <algorithm>
#include <cstdlib>

#include <orrery/frame/image.hpp>

/// The share of pixels in which some channel differs by more than `tolerance`.
inline double share_unlike(const orrery::Image& one, const orrery::Image& other, int tolerance) {
  std::size_t unlike = 0;
  for (std::size_t i = 0; i < one.pixels().size(); ++i) {
    const orrery::Color a = one.pixels()[i];
    const orrery::Color b = other.pixels()[i];
    if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > tolerance)
      ++unlike;
  }
  return static_cast<double>(unlike) / static_cast<double>(one.pixels().size());
}
