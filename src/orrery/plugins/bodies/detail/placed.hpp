// Convex pieces where they are in the world, and how two of them meet.
#pragma once

#include <array>
#include <optional>

#include <orrery/plugins/bodies/outline.hpp>

namespace orrery::detail::bodies {

/// Metres. Things this near get a contact before they touch.
inline constexpr float nearness = 0.02F;
/// Metres. Corners that overlap by less slip past each other, so that nothing catches on a seam.
inline constexpr float graze = 0.005F;

/// `turn` is a cosine and a sine.
constexpr Vec2 turned(Vec2 way, Vec2 turn) { return turn * way.x + perpendicular(turn) * way.y; }

/// A `turn`, some way farther round.
inline Vec2 turned_by(Vec2 turn, float angle) {
  if (magnitude(angle) > 0.25F) return normalized(turned(turn, direction(angle)));
  const float square = angle * angle;
  return normalized(turned(turn, {1, angle * (1 + square * (1.0F / 3 + square * (2.0F / 15)))}));
}

struct Corner {
  Vec2 at;
  Vec2 out;  ///< the normal of the side from here to the next
};
using Corners = std::array<Corner, Convex::most_corners>;

struct Placed {
  [[nodiscard]] const Corner& after(std::uint32_t i) const {
    return corners[i + 1 == count ? 0 : i + 1];
  }
  [[nodiscard]] std::span<const Corner> all() const { return {corners, count}; }
  [[nodiscard]] Rect box() const;
  /// A copy, whose corners are in `room`.
  [[nodiscard]] Placed moved(Vec2 by, Corners& room) const;

  const Corner* corners = nullptr;
  std::uint32_t count = 0;
  float radius = 0;
};

Placed place(std::span<const Vec2> corners, float radius, Vec2 at, Vec2 turn, Corners& room);
inline Placed place(const Convex& piece, Vec2 at, Vec2 turn, Corners& room) {
  return place({piece.corners.data(), piece.corners.size()}, piece.radius, at, turn, room);
}

struct Manifold {
  struct Point {
    Vec2 at;
    float gap = 0;         ///< below 0 where they overlap
    std::uint32_t id = 0;  ///< the same while the same features meet
  };

  Vec2 normal;     ///< from the first piece to the second
  Vec2 shift;      ///< the points are where they meet once the second has moved by this
  float bend = 0;  ///< a ball's radius, where it meets a corner
  std::uint32_t count = 0;
  std::array<Point, 2> points;
};

/// False if they are more than `within` apart.
bool meet(const Placed& a, const Placed& b, float within, Manifold& found);
/// The same where `b` is to move by `travel`, however far. What it would pass by is not met.
bool meet_moving(const Placed& a, const Placed& b, Vec2 travel, float within, Manifold& found);

struct Nearest {
  float gap = 0;  ///< at most 0 if they overlap
  Vec2 normal;    ///< from `a` to `b`; zero if their polygons overlap
  Vec2 on_a;
};
Nearest nearest_of(const Placed& a, const Placed& b);

struct Strike {
  float fraction = 0;
  Vec2 normal;  ///< of `a`; zero if they began overlapped
  Vec2 on_a;
};
/// Where `b` first comes to `a` as it moves by `travel`.
std::optional<Strike> strike_of(const Placed& a, const Placed& b, Vec2 travel);

}  // namespace orrery::detail::bodies
