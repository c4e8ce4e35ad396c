// An answer from outside the engine: overlap as the area that is left after clipping, in doubles.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include <orrery/core/random.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>

namespace geometry {
using namespace orrery;

inline double area_within(const std::vector<Vec2>& polygon, const Rect& box) {
  using Point = std::array<double, 2>;
  std::vector<Point> points;
  points.reserve(polygon.size());
  for (const Vec2 corner : polygon) points.push_back({corner.x, corner.y});
  for (int side = 0; side < 4; ++side) {
    const auto depth = [&](const Point& point) {
      return side < 2 ? point[side] - box.min[side] : box.max[side - 2] - point[side - 2];
    };
    std::vector<Point> kept;
    for (std::size_t at = 0; at < points.size(); ++at) {
      const Point a = points[at];
      const Point b = points[(at + 1) % points.size()];
      if (depth(a) >= 0) kept.push_back(a);
      if ((depth(a) >= 0) == (depth(b) >= 0)) continue;
      const double part = depth(a) / (depth(a) - depth(b));
      kept.push_back({a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part});
    }
    points = kept;
  }
  double twice = 0;
  for (std::size_t at = 0; at < points.size(); ++at) {
    const Point next = points[(at + 1) % points.size()];
    twice += points[at][0] * next[1] - points[at][1] * next[0];
  }
  return std::abs(twice) / 2;
}

inline double solid_area(const SolidTiles& tiles, const Rect& box) {
  double area = 0;
  for (int y = tiles.cell_at(box.min).y; y <= tiles.cell_at(box.max).y; ++y) {
    for (int x = tiles.cell_at(box.min).x; x <= tiles.cell_at(box.max).x; ++x) {
      for (TilePiece piece : tiles.at({x, y}).pieces) {
        for (Vec2& corner : piece.corners) {
          corner = tiles.box_of({x, y}).min + corner * tiles.cell_size;
        }
        if (piece.solidity == Solidity::solid) area += area_within(piece.corners, box);
      }
    }
  }
  return area;
}

/// Deeper than 5 mm.
inline bool is_inside(const SolidTiles& tiles, const Rect& box) {
  return solid_area(tiles, box.grown({-0.005F, -0.005F})) > 1e-9;
}

/// A walled room from cell -8 to cell 8, cluttered with every kind of tile except in the middle.
inline SolidTiles cluttered_room(Random& random) {
  const SolidTiles kinds = SolidTiles::from_rows({R"(##/\7F_-H)"});
  SolidTiles tiles;
  for (int y = -8; y <= 8; ++y) {
    for (int x = -8; x <= 8; ++x) {
      const int kind = static_cast<int>(random.between(0.0F, 45.0F));
      if (std::abs(x) == 8 || std::abs(y) == 8) {
        tiles.set({x, y}, TileShape::full());
      } else if (std::abs(x) > 1 || std::abs(y) > 1) {
        const float left = random.between(0.0F, 1.0F);
        const float right = random.between(0.0F, 1.0F);
        tiles.set({x, y}, kind == 9 ? TileShape::slope(left, right) : kinds.at({kind, 0}));
      }
    }
  }
  return tiles;
}

}  // namespace geometry
