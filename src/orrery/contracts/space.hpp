// The extent of a stage and what its edges do. It is a resource, which the stage's `space` section
// sets and a spawn function may replace, for instance with a level's size.
#pragma once

#include <cstdint>

#include <orrery/core/function_ref.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

enum class Edge : std::uint8_t {
  open,  ///< things may leave
  stop,  ///< a wall
  wrap,  ///< joined to the opposite edge
};

/// The pair of edges at the ends of each axis.
struct Edges {
  Edge x = Edge::open;
  Edge y = Edge::open;

  static const Edges open;
  static const Edges stop;
  static const Edges wrap;

  constexpr Edge operator[](int axis) const { return axis == 0 ? x : y; }
  friend constexpr bool operator==(Edges, Edges) = default;
};
inline constexpr Edges Edges::open{Edge::open, Edge::open};
inline constexpr Edges Edges::stop{Edge::stop, Edge::stop};
inline constexpr Edges Edges::wrap{Edge::wrap, Edge::wrap};

struct Space {
  Vec2 size;  ///< metres; an axis of size 0 is endless and has no edges
  Edges edges;
  Vec2 origin;  ///< the lowest corner

  [[nodiscard]] constexpr Rect bounds() const { return {origin, origin + size}; }
  [[nodiscard]] constexpr bool wraps(int axis) const {
    return edges[axis] == Edge::wrap && size[axis] > 0;
  }
  /// The same point, brought within the bounds on each axis that wraps.
  [[nodiscard]] Vec2 wrapped(Vec2 point) const;
  /// The shortest way from one point to another, which may cross a seam.
  [[nodiscard]] Vec2 offset(Vec2 from, Vec2 to) const;
  /// For drawing across seams: gives the shift of each copy of `extent` that reaches into `sight`,
  /// up to four spaces away. Along an axis that does not wrap there is always the one.
  void each_copy(const Rect& extent, const Rect& sight, FunctionRef<void(Vec2 shift)> visit) const;
  friend constexpr bool operator==(const Space&, const Space&) = default;
};

extern template const Type& type_of<Edges>();
extern template const Type& type_of<Space>();

}  // namespace orrery
