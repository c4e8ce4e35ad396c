#include <orrery/plugins/looks/paint_placing.hpp>

#include <cmath>

#include <orrery/frame/frame.hpp>

namespace orrery {

Placer::Placer(const Painting& painting, const Staging& staging)
    : staging_(staging),
      space_(painting.space),
      camera_(painting.frame.camera()),
      visible_(painting.frame.visible()),
      up_(perpendicular(direction(camera_.rotation))),
      focus_nearness_(camera_.nearness(camera_.focus())),
      nearness_slope_(camera_.forward() *
                      ((focus_nearness_ - 1) / length(camera_.eye() - camera_.focus()))),
      plain_(staging.sorting == Sorting::height && staging.rise == 0 && !staging.upright &&
             camera_.flat()) {
  if (camera_.field_of_view == 0) {
    if (!camera_.flat()) lean_ = 1 / greater(magnitude(camera_.forward().z), 0.01F);
    return;
  }
  // All that is seen is over the ground between the eye and the corners of the picture.
  const Vec2 size = to_vec2(painting.frame.size());
  visible_ = visible_.joined({camera_.eye().xy(), camera_.eye().xy()});
  for (const Vec2 corner : {Vec2{}, Vec2{size.x, 0}, Vec2{0, size.y}, size}) {
    const Vec2 ground = painting.frame.to_world(corner);
    visible_ = visible_.joined({ground, ground});
  }
}

void Placer::adjust(Sprite& sprite, Vec3 at) const {
  sprite.upright = staging_.upright;
  sprite.elevation = at.z;
  if (camera_.flat()) sprite.position += up_ * (at.z * staging_.rise);
  if (staging_.sorting == Sorting::distance) {
    sprite.z = clamp(focus_nearness_ + dot(at - camera_.focus(), nearness_slope_), 0, 1);
  }
  if (staging_.sorting != Sorting::y) return;
  // From 0 far above the picture to 1 far below it, and finest in the picture.
  const float below = dot(visible_.center() - at.xy(), up_);
  sprite.z = std::floor(at.z) + 0.5F + 0.49F * below / (magnitude(below) + visible_.size().y);
}

void Placer::attach(Sprite& part, const Sprite& whole) const {
  Vec3 offset = to_vec3(part.position, part.elevation);
  if (whole.upright) offset = camera_.right() * offset.x + camera_.up() * offset.y;
  part.position = whole.position + offset.xy();
  part.elevation = whole.elevation + offset.z;
  part.upright = part.upright || whole.upright;
  part.z += whole.z;
}

Rect Placer::room_for(Vec3 at, float reach) const {
  const float margin = reach + (magnitude(at.z) + reach) * (magnitude(staging_.rise) + lean_);
  return {at.xy() - Vec2{margin, margin}, at.xy() + Vec2{margin, margin}};
}

bool Placer::may_see(Vec3 at, float reach) const {
  return wraps() || visible_.overlaps(room_for(at, reach));
}

void Placer::each_copy(Vec3 at, float reach, FunctionRef<void(Vec3)> visit) const {
  space_.each_copy(room_for(at, reach), visible_, [&](Vec2 shift) { visit(at + to_vec3(shift)); });
}

}  // namespace orrery
