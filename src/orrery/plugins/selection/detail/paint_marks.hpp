// Where a feed has shown the units, so that a click picks what the player saw.
#pragma once

#include <orrery/plugins/looks/paint_placing.hpp>

namespace orrery::detail {

/// A unit in sight. Across a wrapping edge it may have several.
struct UnitMark {
  Entity entity;
  Vec3 at;           ///< in the world
  float metres = 0;  ///< the radius there
  Vec2 foot;         ///< these three in pixels of the feed's picture
  Vec2 head;
  float radius = 0;
  float depth = 0;  ///< from 0, nearest

  [[nodiscard]] bool touches(const Rect& area) const;
};

/// Those that the frame's camera sees at this instant.
void mark_units(const Painting& painting, const Staging& staging, std::vector<UnitMark>& marks);

/// Of the wanted units on a pixel, the one whose middle line is closest, and of equals the nearest.
Entity unit_at(std::span<const UnitMark> marks, Vec2 pixel, FunctionRef<bool(Entity)> wanted);

}  // namespace orrery::detail
