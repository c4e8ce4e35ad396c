#include <orrery/plugins/bodies/detail/scenery.hpp>

#include <cmath>

namespace orrery::detail::bodies {
namespace {

Manifold single(Vec2 normal, Vec2 at, float gap) {
  return {.normal = normal, .count = 1, .points = {{{at, gap, 0}}}};
}

/// The land under a piece, as a line from left to right. It is solid all the way down.
class Profile {
 public:
  static constexpr int most_points = 256;

  Profile(const Ground& ground, float z, const Rect& region) {
    step_ = ground.side_step();
    while (region.size().x / step_ > most_points - 6) step_ *= 2;
    first_ = static_cast<int>(std::floor(clamp_number(region.min.x / step_, -1e9F, 1e9F))) - 1;
    count_ = std::min(static_cast<int>(region.size().x / step_) + 5, most_points);
    for (int i = 0; i < count_; ++i) {
      heights_[i] = ground.side_height({x_of(i), z});
      top = greater(top, heights_[i]);
    }
  }

  /// A corner meets the stretches that it is over or comes down on, and the ridges between them.
  void meet_corner(Vec2 at, float radius, std::uint32_t number, Vec2 travel, float within,
                   SceneryVisit visit) const {
    const auto place = [&](float x) {
      return static_cast<int>(
          clamp_number((x - x_of(0)) / step_, 1, static_cast<float>(count_ - 2)));
    };
    const int under = place(at.x);
    const int last = place(at.x + greater(travel.x, 0) + radius + within);
    for (int i = place(at.x + lesser(travel.x, 0) - radius - within); i <= last; ++i) {
      const Vec2 way = point(i + 1) - point(i);
      const Vec2 up = perpendicular(normalized(way));
      const Vec2 from_start = at - point(i);
      const float height = dot(from_start, up);
      const std::optional<float> when = time_of_touch(height - radius, -dot(travel, up), within);
      if (!when) continue;
      const float share = dot(from_start + travel * *when, way) / dot(way, way);
      if ((share >= 0 && share < 1 && height > -nearness) || (i == under && height < 0)) {
        visit(feature(number, i), single(-up, at - up * radius, height - radius));
        continue;
      }
      if (radius == 0 || height <= 0 || !is_ridge(i)) continue;
      const Corner ridge{point(i)};
      const Corner ball{at};
      Manifold found;
      if (meet_moving({&ball, 1, radius}, {&ridge, 1, 0}, -travel, within, found) &&
          dot(found.normal, way) > 0 && dot(found.normal, point(i) - point(i - 1)) <= 0 &&
          found.normal.y < 0)
        visit(feature(number, i), found);
    }
  }

  /// A ridge meets the side of a piece that it comes nearer to than its neighbours do.
  void meet_sides(const Placed& piece, Vec2 travel, float within, SceneryVisit visit) const {
    for (int i = 1; i + 1 < count_; ++i) {
      if (!is_ridge(i)) continue;
      for (std::uint32_t side = 0; side < piece.count; ++side) {
        const auto [from, out] = piece.corners[side];
        const Vec2 to = piece.after(side).at;
        const float gap = dot(point(i) - from, out) - piece.radius;
        const std::optional<float> when =
            out.y < -0.2F ? time_of_touch(gap, dot(travel, out), within) : std::nullopt;
        if (!when) continue;
        const Vec2 then = point(i) - travel * *when;
        if (dot(then - from, to - from) > 0 && dot(then - to, to - from) < 0 &&
            lesser(dot(point(i - 1) - point(i), out), dot(point(i + 1) - point(i), out)) >=
                -nearness)
          visit(feature(8 + side, i), single(out, then, gap));
      }
    }
  }

  float top = -1e30F;

 private:
  /// As a share of the tick. What is near counts as touching now.
  static std::optional<float> time_of_touch(float gap, float closing, float within) {
    if (gap <= within) return 0;
    return gap - within < closing ? std::optional(lesser(gap / closing, 1)) : std::nullopt;
  }
  [[nodiscard]] bool is_ridge(int i) const {
    return 2 * heights_[i] - heights_[i - 1] - heights_[i + 1] > 1e-5F;
  }
  [[nodiscard]] float x_of(int i) const { return static_cast<float>(first_ + i) * step_; }
  [[nodiscard]] Vec2 point(int i) const { return {x_of(i), heights_[i]}; }
  [[nodiscard]] std::uint32_t feature(std::uint32_t own, int i) const {
    return own << 24 | (static_cast<std::uint32_t>(first_ + i) & 0xffffff);
  }

  float step_;
  int first_;
  int count_;
  std::array<float, most_points> heights_;
};

void meet_edges(const Space& space, const Placed& piece, float within, SceneryVisit visit) {
  for (std::uint32_t edge = 0; edge < 4; ++edge) {
    const int axis = static_cast<int>(edge / 2);
    if (space.edges[axis] != orrery::Edge::stop || !(space.size[axis] > 0)) continue;
    Vec2 out;
    out[axis] = edge % 2 == 0 ? -1 : 1;
    const Vec2 on = edge % 2 == 0 ? space.bounds().min : space.bounds().max;
    for (std::uint32_t i = 0; i < piece.count; ++i) {
      const Vec2 at = piece.corners[i].at + out * piece.radius;
      if (dot(on - at, out) <= within)
        visit(Heap::edge_feature | edge << 4 | i, single(out, at, dot(on - at, out)));
    }
  }
}

void meet_tiles(const SolidTiles& tiles, const Placed& piece, const Rect& region, Vec2 travel,
                float within, SceneryVisit visit) {
  const Rect bounds = tiles.bounds();
  if (!bounds.overlaps(region)) return;
  const Int2 low = tiles.cell_at(greater(region.min, bounds.min));
  const Int2 high = tiles.cell_at(lesser(region.max, bounds.max));
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      auto feature = Heap::tile_feature | (y & 0xfff) << 18 | (x & 0xfff) << 6;
      for (const TilePiece& part : tiles.at({x, y}).pieces) {
        ++feature;
        if (part.solidity == Solidity::ladder) continue;
        std::array<Vec2, Convex::most_corners> corners;
        const std::size_t count = std::min(part.corners.size(), corners.size());
        for (std::size_t i = 0; i < count; ++i)
          corners[i] = part.corners[i * part.corners.size() / count] * tiles.cell_size;
        Corners room;
        Manifold found;
        const Placed solid =
            place({corners.data(), count}, 0, tiles.box_of({x, y}).min, {1, 0}, room);
        if (count < 3 || !meet_moving(piece, solid, -travel, within, found)) continue;
        if (part.solidity == Solidity::solid ||
            (found.normal.y < -0.5F && found.points[0].gap > -2 * nearness))
          visit(feature, found);
      }
    }
  }
}

bool has_land(const Scenery& scenery) {
  return scenery.ground != nullptr && scenery.ground->side_step() > 0;
}
bool has_tiles(const Scenery& scenery) {
  return scenery.tiles != nullptr && !scenery.tiles->cells.empty();
}

}  // namespace

bool may_meet_scenery(const Scenery& scenery) {
  return has_land(scenery) || has_tiles(scenery) || scenery.space.edges.x == orrery::Edge::stop ||
         scenery.space.edges.y == orrery::Edge::stop;
}

void meet_scenery(const Scenery& scenery, const Placed& piece, float z, Vec2 travel, float within,
                  SceneryVisit visit) {
  const float reach = within + length(travel);
  const Rect region = piece.box().grown({reach, reach});
  if (has_land(scenery)) {
    const Profile land(*scenery.ground, z, region);
    for (std::uint32_t i = 0; i < piece.count && region.min.y < land.top; ++i) {
      if (piece.corners[i].at.y - piece.radius - reach < land.top)
        land.meet_corner(piece.corners[i].at, piece.radius, i, travel, within, visit);
    }
    if (piece.count > 1 && region.min.y < land.top) land.meet_sides(piece, travel, within, visit);
  }
  meet_edges(scenery.space, piece, reach, visit);
  if (has_tiles(scenery)) meet_tiles(*scenery.tiles, piece, region, travel, within, visit);
}

}  // namespace orrery::detail::bodies
