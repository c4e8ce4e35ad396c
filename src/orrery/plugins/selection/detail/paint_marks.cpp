#include <orrery/plugins/selection/detail/paint_marks.hpp>

#include <orrery/frame/frame.hpp>
#include <orrery/plugins/selection/selectable.hpp>

namespace orrery::detail {
namespace {

/// However far the camera has zoomed out, a unit can be hit.
constexpr float least_pick_pixels = 4;

float distance_to_line(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 way = to - from;
  const float along = way == Vec2{} ? 0 : clamp(dot(point - from, way) / dot(way, way), 0, 1);
  return length(from + way * along - point);
}

bool line_enters(const Rect& area, Vec2 from, Vec2 to) {
  float first = 0;
  float last = 1;
  for (const int axis : {0, 1}) {
    const float way = to[axis] - from[axis];
    if (way == 0) {
      if (from[axis] < area.min[axis] || from[axis] > area.max[axis]) return false;
      continue;
    }
    const float low = (area.min[axis] - from[axis]) / way;
    const float high = (area.max[axis] - from[axis]) / way;
    first = greater(first, lesser(low, high));
    last = lesser(last, greater(low, high));
  }
  return first <= last;
}

}  // namespace

bool UnitMark::touches(const Rect& area) const {
  if (!area.grown({radius, radius}).overlaps({lesser(foot, head), greater(foot, head)})) {
    return false;
  }
  // Unless the two cross, they are closest at an end of the line or a corner of the area.
  const auto end_is_near = [&](Vec2 end) {
    return length(greater(area.min, lesser(area.max, end)) - end) <= radius;
  };
  const auto corner_is_near = [&](float x, float y) {
    return distance_to_line({x, y}, foot, head) <= radius;
  };
  return line_enters(area, foot, head) || end_is_near(foot) || end_is_near(head) ||
         corner_is_near(area.min.x, area.min.y) || corner_is_near(area.min.x, area.max.y) ||
         corner_is_near(area.max.x, area.min.y) || corner_is_near(area.max.x, area.max.y);
}

void mark_units(const Painting& painting, const Staging& staging, std::vector<UnitMark>& marks) {
  marks.clear();
  const Camera& camera = painting.frame.camera();
  const Int2 size = painting.frame.size();
  if (size.x <= 0 || size.y <= 0) return;
  const Mat4 to_pixels = camera.to_pixels(size);
  const float scale = camera.pixels_per_metre(size);
  const Rect picture{{}, to_vec2(size)};
  const Placer placer(painting, staging);
  const auto mark = [&](Entity entity, const Selectable& unit, Vec3 at) {
    Sprite placed;
    placer.place(placed, at);
    at = to_vec3(placed.position, at.z);
    const Vec3 top = at + unit.top;
    const Vec4 foot = to_pixels * Vec4{at.x, at.y, at.z, 1};
    const Vec4 head = to_pixels * Vec4{top.x, top.y, top.z, 1};
    const float depth = foot.z / foot.w;
    // A flat camera draws all heights, and any other only what is within its range.
    if (!(foot.w > 0 && head.w > 0) || (!camera.flat() && !(depth >= 0 && depth <= 1))) return;
    const UnitMark made{entity,
                        at,
                        unit.radius,
                        Vec2{foot.x, foot.y} / foot.w,
                        Vec2{head.x, head.y} / head.w,
                        greater(unit.radius * scale / foot.w, least_pick_pixels),
                        depth};
    if (made.touches(picture)) marks.push_back(made);
  };
  painting.current.query<const Position, const Selectable>().each(
      [&](Entity entity, const Position& position, const Selectable& unit) {
        const Vec3 at = painting.position_of(entity, position);
        // What stands above the ground is seen from a little beyond the ground that is.
        const float reach = unit.radius + 4 * (length(unit.top) + magnitude(at.z));
        placer.each_copy(at, reach, [&](Vec3 copy) { mark(entity, unit, copy); });
      });
}

Entity unit_at(std::span<const UnitMark> marks, Vec2 pixel, FunctionRef<bool(Entity)> wanted) {
  std::optional<std::tuple<float, float, Entity>> best;
  for (const UnitMark& mark : marks) {
    const float distance = distance_to_line(pixel, mark.foot, mark.head);
    if (distance > mark.radius || !wanted(mark.entity)) continue;
    const std::tuple rank(distance, mark.depth, mark.entity);
    if (!best || rank < *best) best = rank;
  }
  return best ? std::get<Entity>(*best) : Entity{};
}

}  // namespace orrery::detail
