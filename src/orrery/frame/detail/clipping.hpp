// Cutting a convex polygon with half-planes.
#pragma once

#include <array>
#include <cstddef>

namespace orrery::detail {

/// Each cut may add one corner, for which there must be room.
template <std::size_t dimensions, std::size_t room>
struct ConvexPolygon {
  using Point = std::array<double, dimensions>;

  /// Keeps the part where `inside(point)`, a linear function, is not negative.
  void cut(const auto& inside) {
    const ConvexPolygon whole = *this;
    count = 0;
    for (std::size_t i = 0; i < whole.count; ++i) {
      const Point& from = whole.corners[i];
      const Point& to = whole.corners[(i + 1) % whole.count];
      const bool keeps = inside(from) >= 0;
      if (keeps) add(from);
      if (keeps == (inside(to) >= 0)) continue;
      // Always from the end that stays, so that polygons that share an edge agree on every bit.
      Point crossing = keeps ? from : to;
      const Point& lost = keeps ? to : from;
      const double share = inside(crossing) / (inside(crossing) - inside(lost));
      for (std::size_t k = 0; k < dimensions; ++k) crossing[k] += (lost[k] - crossing[k]) * share;
      add(crossing);
    }
  }
  void add(const Point& point) {
    if (count < room) corners[count++] = point;
  }

  std::array<Point, room> corners{};
  std::size_t count = 0;
};

}  // namespace orrery::detail
