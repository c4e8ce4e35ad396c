// A box against what is not an entity: the edges that stop, and solid tiles.
#include <orrery/plugins/collision/detail/solver.hpp>

namespace orrery::detail::collision {
namespace {

/// Enough to go into a corner between a slope and a wall.
constexpr int most_slides = 4;

Rect rect_at(Vec2 center, Vec2 half) { return {center - half, center + half}; }

/// Where a box's centre may be. One too large for the room stays in its middle.
Rect room_for_center(const Scene& scene, Vec2 half) {
  Rect room = scene.room.grown(-half);
  for (int axis = 0; axis < 2; ++axis) {
    if (room.min[axis] > room.max[axis]) room.min[axis] = room.max[axis] = room.center()[axis];
  }
  return room;
}

}  // namespace

void Solver::foresee_scenery(Body& body) const {
  const Vec2 start = body.end - body.travel;
  const Rect room = room_for_center(*scene_, body.half);
  for (int axis = 0; axis < 2; ++axis) {
    const float beyond = greater(room.min[axis] - body.end[axis], body.end[axis] - room.max[axis]);
    if (beyond < -2 * body.slop[axis]) continue;
    const float way = magnitude(body.travel[axis]);
    body.scenery_time = lesser(body.scenery_time, beyond < way ? lesser(1, 1 - beyond / way) : 0);
  }
  if (body.meets_tiles) {
    const auto hit =
        scene_->terrain().sweep(rect_at(start, body.half), body.travel, {scene_->settings.up});
    if (hit) body.scenery_time = lesser(body.scenery_time, hit->fraction);
  }
  body.unclipped = body.scenery_time <= 1;
}

/// True if it moved the box.
bool Solver::clip(Body& body) {
  const Vec2 before = body.shift;
  if (body.meets_tiles) clip_to_tiles(body);
  if (scene_->has_walls) clip_to_edges(body);
  body.unclipped = false;
  const Vec2 moved = body.shift - before;
  body.unsearched |= moved != Vec2{};
  return magnitude(moved.x) > body.slop.x / 4 || magnitude(moved.y) > body.slop.y / 4;
}

void Solver::clip_to_edges(Body& body) {
  const Rect room = room_for_center(*scene_, body.half);
  for (const Face face : {Face{0, -1}, Face{0, 1}, Face{1, -1}, Face{1, 1}}) {
    const int axis = face.axis;
    const float limit = face.sign < 0 ? room.min[axis] : room.max[axis];
    const float slop = 2 * body.slop[axis];
    const float depth = face.sign * (body.end[axis] + body.shift[axis] - limit);
    if (depth < -slop) continue;
    const bool resting = face.sign * (body.end[axis] - body.travel[axis] - limit) >= -slop;
    if (depth > 0) body.shift[axis] = limit - body.end[axis];
    if (resting || depth > slop) add_brace(body, Obstacle::edge, face.normal(), resting);
  }
}

void Solver::clip_to_tiles(Body& body) {
  const Terrain terrain = scene_->terrain();
  Vec2 at = body.end - body.travel;
  Vec2 way = body.travel + body.shift;
  for (int slide = 0; slide < most_slides; ++slide) {
    const Rect box = rect_at(at, body.half);
    const std::optional<TileHit> hit = terrain.sweep(box, way, {scene_->settings.up});
    if (!hit) {
      if (slide > 0) body.shift = at + way - body.end;
      return;
    }
    const bool resting = length(way) * hit->fraction <= 2 * touch_depth;
    Vec2 out = hit->normal * hit->depth;
    if (hit->depth > 2 * touch_depth) {
      out = terrain.way_out(box, 4 * (body.half.x + body.half.y)).value_or(Vec2{});
    }
    at += way * hit->fraction + out;
    way *= 1 - hit->fraction;
    way -= hit->normal * dot(way, hit->normal);
    body.shift = at - body.end;
    add_brace(body, Obstacle::tiles, Vec2{} - hit->normal, resting);
  }
}

/// A body has one brace with each obstacle on each side.
void Solver::add_brace(Body& body, Obstacle obstacle, Vec2 normal, bool resting) {
  const Face face = Face::towards(normal);
  body.pins |= face.bit();
  for (std::uint32_t number = body.first_brace; number != Islands::none;) {
    Brace& brace = braces_[number];
    if (brace.obstacle == obstacle && Face::towards(brace.normal).number() == face.number()) {
      brace = {obstacle, normal, body.shift, resting, brace.next};
      return;
    }
    number = brace.next;
  }
  const auto number = static_cast<std::uint32_t>(braces_.size());
  braces_.push_back(
      {obstacle, normal, body.shift, resting, std::exchange(body.first_brace, number)});
}

}  // namespace orrery::detail::collision
