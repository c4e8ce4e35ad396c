#include <orrery/frame/frame.hpp>
#include <orrery/plugins/looks/paint.hpp>

namespace orrery {
namespace {

Vec2 kept_within(const Space& space, Vec2 center, Vec2 view_size) {
  const Rect bounds = space.bounds();
  for (int axis = 0; axis < 2; ++axis) {
    if (space.size[axis] <= 0 || space.wraps(axis)) continue;
    const float half = lesser(view_size[axis], space.size[axis]) / 2;
    center[axis] = clamp(center[axis], bounds.min[axis] + half, bounds.max[axis] - half);
  }
  return center;
}

}  // namespace

void follow_entity(Painting& painting, Entity entity, const Following& how) {
  Feed& view = painting.feed;
  if (const std::optional<Vec3> at = painting.position_of(entity)) {
    const Space& space = painting.space;
    view.camera.height = how.height;
    const Vec2 view_size = view.camera.visible(painting.frame.size()).size();
    const auto allowed = [&](Vec2 center) {
      return space.wrapped(how.within_space ? kept_within(space, center, view_size) : center);
    };
    const Vec2 goal = allowed(at->xy() + how.offset);
    const Vec2 behind = space.offset(goal, view.camera.center);
    // Farther than a whole view, it has lost the entity: in a seek, or to a teleport between
    // frames.
    const bool lost = !(magnitude(behind.x) < view_size.x && magnitude(behind.y) < view_size.y);
    const bool cut = !view.aimed || lost || how.lag <= 0 || painting.was_teleported(entity);
    view.camera.center =
        cut ? goal : allowed(goal + behind * exp(-painting.pace.elapsed / how.lag));
    view.aimed = true;
  }
  painting.frame.set_camera(view.camera.snapped(painting.frame.size()));
}

}  // namespace orrery
