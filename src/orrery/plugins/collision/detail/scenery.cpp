// Boxes against what is not an entity: the edges that stop, and solid tiles.
#include <orrery/plugins/collision/detail/solver.hpp>

namespace orrery::detail::collision {
namespace {

/// Enough to go into a corner between a slope and a wall.
constexpr int most_slides = 4;

Rect rect_at(Vec2 center, Vec2 half) { return {center - half, center + half}; }

bool meets_tiles(const Scene& scene, const Body& body) {
  return scene.has_tiles && body.hits.meets(Layers::tiles);
}

/// Where a box's centre may be. One too large for the room stays in its middle.
Rect room_for_center(const Scene& scene, Vec2 half) {
  Rect room = scene.room.grown(-half);
  for (int axis = 0; axis < 2; ++axis) {
    if (room.min[axis] > room.max[axis]) room.min[axis] = room.max[axis] = room.center()[axis];
  }
  return room;
}

/// When a box's way first meets an edge or a tile, as a fraction of the tick.
std::optional<float> scenery_time(const Scene& scene, const Body& body) {
  constexpr float never = 2;
  float time = never;
  const Rect room = room_for_center(scene, body.half);
  for (int axis = 0; axis < 2; ++axis) {
    const float beyond = greater(room.min[axis] - body.end[axis], body.end[axis] - room.max[axis]);
    if (beyond < -slop_of(body)[axis]) continue;
    const float way = magnitude(body.travel()[axis]);
    time = lesser(time, beyond < way ? lesser(1, 1 - beyond / way) : 0);
  }
  if (meets_tiles(scene, body)) {
    const auto hit =
        scene.terrain().sweep(rect_at(body.start, body.half), body.travel(), {scene.settings.up});
    if (hit) time = lesser(time, hit->fraction);
  }
  return time < never ? std::optional(time) : std::nullopt;
}

void press(Body& body, Brace& brace, ObstacleKind obstacle, Vec2 normal, bool resting) {
  const Face face = Face::towards(normal);
  body.pins |= face.bit();
  brace.sides[face.number] = {normal, body.end, obstacle, resting};
}

}  // namespace

void Solver::find_braces() {
  const auto consider = [&](std::uint32_t item) {
    if ((bodies_[item].marks & Body::straddles) != 0) {
      straddling_braced_.push_back(item);
    } else if (bodies_[item].movable()) {
      watch_scenery(item);
    }
  };
  // With tiles about, any box may meet one.
  scene_->index.each_not_within(scene_->has_tiles ? Rect{} : scene_->room, first_slot_, end_slot_,
                                consider);
}

/// Call this for each movable box at first, and after each push.
void Solver::watch_scenery(std::uint32_t item) {
  Body& body = bodies_[item];
  if (body.brace != none) {
    braces_[body.brace].unclipped = true;
    return;
  }
  if (const std::optional<float> time = scenery_time(*scene_, body)) {
    body.brace = static_cast<std::uint32_t>(braces_.size());
    body.degree = 2;
    braces_.push_back({item, *time});
  }
}

void Solver::clip_all() {
  for (Brace& brace : braces_) clip(brace);
}

void Solver::clip(Brace& brace) {
  if (!std::exchange(brace.unclipped, false)) return;
  Body& body = bodies_[brace.item];
  const Vec2 before = body.end;
  if (meets_tiles(*scene_, body)) clip_to_tiles(body, brace);
  if (scene_->has_walls) clip_to_edges(body, brace);
  if (body.end == before) return;
  body.marks |= Body::pushed | Body::unsearched;
  const Vec2 slop = slop_of(body);
  urgent_ |= magnitude(body.end.x - before.x) > slop.x / 4 ||
             magnitude(body.end.y - before.y) > slop.y / 4;
}

void Solver::clip_to_edges(Body& body, Brace& brace) const {
  const Rect room = room_for_center(*scene_, body.half);
  const Vec2 slop = slop_of(body);
  for (const Face face : {Face{0}, Face{1}, Face{2}, Face{3}}) {
    const int axis = face.axis();
    const float outwards = face.normal()[axis];
    const float limit = outwards < 0 ? room.min[axis] : room.max[axis];
    const float depth = outwards * (body.end[axis] - limit);
    if (depth < -slop[axis]) continue;
    const bool resting = outwards * (body.start[axis] - limit) >= -slop[axis];
    if (depth > 0) body.end[axis] = limit;
    if (resting || depth > slop[axis])
      press(body, brace, ObstacleKind::edge, face.normal(), resting);
  }
}

void Solver::clip_to_tiles(Body& body, Brace& brace) const {
  const TileQuery terrain = scene_->terrain();
  Vec2 at = body.start;
  Vec2 way = body.travel();
  for (int slide = 0; slide < most_slides; ++slide) {
    const Rect box = rect_at(at, body.half);
    const std::optional<TileHit> hit = terrain.sweep(box, way, {scene_->settings.up});
    if (!hit) {
      if (slide > 0) body.end = at + way;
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
    body.end = at;
    press(body, brace, ObstacleKind::tiles, Vec2{} - hit->normal, resting);
  }
}

}  // namespace orrery::detail::collision
