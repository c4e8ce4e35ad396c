#include <orrery/plugins/level/detail/start.hpp>

#include <algorithm>

#include <orrery/plugins/tiles/terrain.hpp>

namespace orrery::detail {
namespace {

/// A box that stands on level ground in a cell, with room to spare above it.
std::optional<Rect> standing_in(const PlatformLevel& level, Int2 cell, Vec2 size) {
  const TileQuery terrain(level.solids);
  const Rect area = level.solids.box_of(cell);
  const Rect above = Rect::around({area.center().x, area.max.y + size.y / 2}, size);
  if (terrain.overlaps(above)) return std::nullopt;
  const Vec2 drop{0, -area.size().y};
  const auto hit = terrain.sweep(above, drop);
  if (!hit || hit->normal.y < 0.9F) return std::nullopt;
  const Rect box = above.moved(drop * hit->fraction);
  const bool in_danger = std::ranges::any_of(level.items, [&](const LevelItem& item) {
    return item.role == LevelRole::hazard && item.box.overlaps(box);
  });
  const bool within = box.max.y <= level.bounds.max.y && box.min.x >= level.bounds.min.x &&
                      box.max.x <= level.bounds.max.x;
  return within && !in_danger ? std::optional(box) : std::nullopt;
}

}  // namespace

std::optional<Vec2> find_start(const PlatformLevel& level, std::optional<Vec2> marked_feet,
                               Vec2 size) {
  const SolidTiles& tiles = level.solids;
  if (marked_feet) {
    const Rect box = Rect::around(*marked_feet + Vec2{0, size.y / 2}, size);
    const TileQuery terrain(tiles);
    const auto way = terrain.way_out(box, 2);
    if (way && way->y >= 0) return box.center() + *way;
    // The nearest way out of the ground may be through its underside, but the surface is meant.
    for (Rect above = box; above.max.y + 0.25F <= level.bounds.max.y;) {
      above = above.moved({0, 0.25F});
      if (!terrain.overlaps(above)) return above.center();
    }
  }
  // Height counts double, so that the top of a wall at the left loses to the floor beside it.
  const auto remoteness = [](Vec2 point) { return point.x + 2 * point.y; };
  std::optional<Vec2> best;
  for (int x = tiles.first.x; x < tiles.first.x + tiles.size.x; ++x) {
    for (int y = tiles.first.y; y < tiles.first.y + tiles.size.y; ++y) {
      if (best && remoteness(tiles.box_of({x, y}).min) > remoteness(*best)) break;
      if (tiles.at({x, y}).pieces.empty()) continue;
      const auto box = standing_in(level, {x, y}, size);
      if (box && (!best || remoteness(box->center()) < remoteness(*best))) best = box->center();
    }
  }
  return best;
}

}  // namespace orrery::detail
