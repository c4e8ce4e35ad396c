#include <orrery/plugins/tiles/sweep.hpp>

#include <array>
#include <limits>

#include <orrery/plugins/tiles/detail/polygon.hpp>

namespace orrery {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

/// Calls `visit(normal, gap, oblique)` for each line that could separate a box from a polygon. They
/// overlap when every gap is negative.
template <class Visit>
void each_face(const Rect& box, std::span<const Vec2> corners, Visit visit) {
  const Rect around = polygons::box_around(corners);
  visit(Vec2{0, 1}, box.min.y - around.max.y, false);
  visit(Vec2{0, -1}, around.min.y - box.max.y, false);
  visit(Vec2{1, 0}, box.min.x - around.max.x, false);
  visit(Vec2{-1, 0}, around.min.x - box.max.x, false);
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const Vec2 edge = corners[(at + 1) % corners.size()] - corners[at];
    if (edge.x == 0 || edge.y == 0) continue;
    const Vec2 normal = normalized(Vec2{edge.y, -edge.x});
    const Vec2 nearest{normal.x > 0 ? box.min.x : box.max.x, normal.y > 0 ? box.min.y : box.max.y};
    // Rounding can tilt a very short edge, so measure from the corner that sticks out most.
    float gap = endless;
    for (const Vec2 corner : corners) gap = lesser(gap, dot(nearest - corner, normal));
    visit(normal, gap, true);
  }
}

}  // namespace

std::optional<Sweep::Candidate> Sweep::against(std::span<const Vec2> corners,
                                               Solidity solidity) const {
  if (corners.size() < 3) return std::nullopt;
  const float parallel = length(motion_) * 1e-4F;
  // The box enters a face exactly, but has left one as soon as it only touches it.
  float enter = 0;
  float leave = endless;
  each_face(box_, corners, [&](Vec2 normal, float gap, bool /*oblique*/) {
    const float closing = -dot(motion_, normal);
    if (closing > parallel) {
      enter = greater(enter, gap / closing);
    } else if (gap >= -touch_depth) {
      leave = -1;
    } else if (closing < 0) {
      leave = lesser(leave, (gap + touch_depth) / closing);
    }
  });
  if (enter > 1 || enter >= leave) return std::nullopt;

  // A slope wins a tie with the upright side of its own tile, which a neighbour hides.
  Candidate found{{.fraction = enter, .solidity = solidity}};
  float best = -endless;
  int touching = 0;
  each_face(box_, corners, [&](Vec2 normal, float gap, bool oblique) {
    const float gap_then = gap + dot(motion_, normal) * enter;
    touching += gap_then > -touch_depth ? 1 : 0;
    const float score = gap_then + (oblique ? touch_depth / 2 : 0);
    if (score <= best) return;
    best = score;
    found.hit.normal = normal;
    found.hit.depth = greater(0, -gap);
  });
  if (-dot(motion_, found.hit.normal) <= parallel) return std::nullopt;
  found.on_corner = touching > 1;
  return found;
}

std::optional<Sweep::Candidate> Sweep::against(const Rect& obstacle, Solidity solidity) const {
  return against(std::array{obstacle.min, Vec2{obstacle.max.x, obstacle.min.y}, obstacle.max,
                            Vec2{obstacle.min.x, obstacle.max.y}},
                 solidity);
}

bool Sweep::keep(const Candidate& candidate) {
  const float rank =
      candidate.hit.fraction * length(motion_) + (candidate.on_corner ? touch_depth / 4 : 0);
  if (first_ && rank >= first_rank_) return false;
  first_ = candidate.hit;
  first_rank_ = rank;
  return true;
}

float way_out(const Rect& box, std::span<const Vec2> corners, Vec2 towards) {
  if (corners.size() < 3) return 0;
  float way = endless;
  each_face(box, corners, [&](Vec2 normal, float gap, bool /*oblique*/) {
    if (gap >= -touch_depth) {
      way = 0;
    } else if (const float rate = dot(towards, normal); rate > 0) {
      way = lesser(way, -gap / rate);
    }
  });
  return way;
}

}  // namespace orrery
