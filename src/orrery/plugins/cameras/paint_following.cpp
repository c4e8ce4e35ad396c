#include <orrery/game/players.hpp>
#include <orrery/plugins/cameras/following.hpp>

#include <orrery/frame/frame.hpp>
#include <orrery/plugins/cameras/detail/clearance.hpp>
#include <orrery/plugins/cameras/detail/pixel_art.hpp>
#include <orrery/plugins/cameras/picking.hpp>

namespace orrery {
namespace {

constexpr float view_from_inside = degrees(70);
/// Metres from the eyes to the focus, which makes things appear from 5 cm.
constexpr float focus_from_inside = 5;
constexpr float most_nod = degrees(85);

/// One frame's work on one feed.
class Aiming {
 public:
  Aiming(Painting& painting, Entity entity, const CameraRig& rig)
      : painting_(painting),
        rig_(rig),
        aim_(painting.feed.aim),
        camera_(painting.feed.camera),
        size_(painting.frame.size()),
        entity_(painting.position_of(aim_.chosen) ? aim_.chosen : entity),
        at_(aim_.free ? std::nullopt : painting.position_of(entity_)),
        vantage_(at_ ? aim_.vantage.value_or(rig.vantage) : Vantage::over) {
    const bool cut = !painting.feed.aimed || rig.lag <= 0 || painting.was_teleported(entity_);
    kept_ = cut ? 0 : exp(-painting.pace.elapsed / rig.lag);
  }

  /// Gives the camera to draw with.
  Camera aim() {
    if (!at_ && !painting_.feed.aimed) return camera_.snapped(size_);
    painting_.feed.aimed = true;
    Camera before = camera_;
    turn();
    zoom();
    if (vantage_ == Vantage::inside) {
      look_out();
    } else if (at_) {
      move_towards(*at_);
    } else {
      camera_.center = allowed(camera_.center);
    }
    if (const std::shared_ptr<const Relief> relief = shown_relief(painting_.sharing)) {
      if (!at_)
        camera_.elevation =
            mix(relief->height(camera_.center) + rig_.lift, camera_.elevation, kept_);
      detail::keep_above(*relief, camera_);
      if (camera_.flat()) camera_.elevation = 0;
    }
    if (!is_pixel_art() || !at_) return camera_.snapped(size_);
    const Space& space = painting_.space;
    before.center = camera_.center + space.offset(camera_.center, before.center);
    const Vec2 nearest_copy = camera_.center + space.offset(camera_.center, at_->xy());
    Camera steady =
        detail::steadied(camera_, before, to_vec3(nearest_copy, at_->z), size_, aim_.shift);
    steady.center = kept_within(steady.center);
    return steady.snapped(size_);
  }

 private:
  [[nodiscard]] bool is_pixel_art() const {
    return rig_.texels_per_metre > 0 && camera_.field_of_view == 0 && size_.y > 0;
  }

  void turn() {
    const bool inside = vantage_ == Vantage::inside;
    if (at_) {
      const float goal = vantage_ == Vantage::over ? 0 : painting_.angle_of(entity_) - pi / 2;
      const float left = inside ? 0 : wrap_angle(aim_.bearing - goal) * kept_;
      aim_.bearing = magnitude(left) < 1e-4F ? goal : goal + left;
    }
    aim_.tilt = inside ? clamp_number(aim_.tilt, -most_nod, most_nod)
                       : clamp_number(aim_.tilt, -rig_.tilt, greater(rig_.max_tilt - rig_.tilt, 0));
    camera_.rotation = (inside ? 0 : rig_.rotation) + aim_.turn + aim_.bearing;
    camera_.tilt = (inside ? pi / 2 : rig_.tilt) + aim_.tilt;
    camera_.field_of_view =
        inside && rig_.field_of_view == 0 ? view_from_inside : rig_.field_of_view;
    camera_.range = rig_.range;
  }

  void zoom() {
    aim_.zoom = clamp_number(aim_.zoom, rig_.min_zoom, rig_.max_zoom);
    const float before = clamp_number(aim_.shown_zoom, rig_.min_zoom, rig_.max_zoom);
    const auto height_at = [&](float zoom) {
      return is_pixel_art() ? detail::whole_height(rig_, zoom, size_) : rig_.height / zoom;
    };
    if (is_pixel_art()) {
      const std::optional<float> step = detail::whole_zoom_step(rig_, before, aim_.zoom, size_);
      aim_.shown_zoom = step.value_or(before);
      aim_.zoom = step.value_or(aim_.zoom);
    } else {
      const float left = log(before / aim_.zoom) * kept_ * kept_;
      aim_.shown_zoom = magnitude(left) < 1e-3F ? aim_.zoom : aim_.zoom * exp(left);
    }

    const Vec2 anchor = aim_.anchor * to_vec2(size_);
    camera_.height = height_at(before);
    const auto level = [&] { return at_ground_level(painting_.sharing, camera_); };
    const Vec2 held = level().to_world(anchor, size_);
    camera_.height = height_at(aim_.shown_zoom);
    if (!at_ && (camera_.flat() || level().ray(anchor, size_).on_level())) {
      camera_.center += held - level().to_world(anchor, size_);
    }
  }

  void look_out() {
    const float half = tan(camera_.field_of_view / 2) / aim_.shown_zoom;
    camera_.field_of_view = 2 * atan2(half, 1);
    camera_.height = 2 * half * focus_from_inside;
    const Vec3 focus = at_.value_or(Vec3{}) +
                       to_vec3(rotated(rig_.offset, aim_.bearing), rig_.lift) +
                       camera_.forward() * focus_from_inside;
    camera_.center = focus.xy();
    camera_.elevation = focus.z;
  }

  void move_towards(Vec3 at) {
    const Vec2 offset =
        vantage_ == Vantage::over ? rig_.offset : rotated(rig_.offset, aim_.bearing);
    const Vec2 goal = allowed(at.xy() + offset);
    const Vec2 behind = painting_.space.offset(goal, camera_.center);
    // Farther than a whole view, it has lost the entity: in a seek, or to a teleport between
    // frames.
    const Vec2 view = Camera{{}, camera_.height, camera_.rotation}.visible(size_).size();
    const float kept = magnitude(behind.x) < view.x && magnitude(behind.y) < view.y ? kept_ : 0;
    camera_.center = kept == 0 ? goal : allowed(goal + behind * kept);
    camera_.elevation = camera_.flat() ? 0 : mix(at.z + rig_.lift, camera_.elevation, kept);
  }

  [[nodiscard]] Vec2 allowed(Vec2 center) const {
    const Vec2 kept = kept_within(center);
    return rig_.bounds ? kept : painting_.space.wrapped(kept);
  }

  [[nodiscard]] Vec2 kept_within(Vec2 center) const {
    const Space& space = painting_.space;
    const Rect bounds = rig_.bounds.value_or(space.bounds());
    const bool square_on = camera_.flat() && camera_.rotation == 0 && vantage_ == Vantage::over;
    const Vec2 view = square_on ? Camera{{}, camera_.height}.visible(size_).size() : Vec2{};
    for (int axis = 0; axis < 2; ++axis) {
      if (!rig_.bounds && (!rig_.within_space || space.size[axis] <= 0 || space.wraps(axis)))
        continue;
      const float half = lesser(view[axis], bounds.size()[axis]) / 2;
      center[axis] = clamp(center[axis], bounds.min[axis] + half, bounds.max[axis] - half);
    }
    return center;
  }

  Painting& painting_;
  const CameraRig& rig_;
  CameraAim& aim_;
  Camera& camera_;
  Int2 size_;
  Entity entity_;
  std::optional<Vec3> at_;  ///< empty while it follows nothing
  Vantage vantage_;
  float kept_ = 0;  ///< the share of a gap that is left after this frame
};

}  // namespace

bool detail::is_feeds_own(const Painting& painting, Entity entity) {
  return Players::of(painting.current).owns(painting.feed.player, painting.current, entity);
}

void follow_entity(Painting& painting, Entity entity, const CameraRig& rig) {
  if (!(rig.height > 0 && rig.min_zoom > 0 && rig.min_zoom <= rig.max_zoom)) {
    stop("a CameraRig needs a height above 0 and 0 < min_zoom <= max_zoom, not {}, {} and {}.",
         rig.height, rig.min_zoom, rig.max_zoom);
  }
  painting.frame.set_camera(Aiming(painting, entity, rig).aim());
}

CameraRig CameraRig::from_offset(Vec3 offset, float field_of_view) {
  const Camera camera = Camera::looking_at(offset, {}, field_of_view);
  return {.height = camera.height,
          .rotation = camera.rotation,
          .tilt = camera.tilt,
          .field_of_view = field_of_view,
          .within_space = false,
          .max_tilt = greater(camera.tilt, CameraRig().max_tilt)};
}

Painter look_at(Vec3 eye, Vec3 target, float field_of_view) {
  return [camera = Camera::looking_at(eye, target, field_of_view)](Painting& painting) {
    painting.feed.aimed = true;
    painting.frame.set_camera(painting.feed.camera = camera);
  };
}

Painter free_camera(const CameraRig& rig, std::optional<Vec2> start) {
  return [rig, start](Painting& painting) {
    Feed& feed = painting.feed;
    if (!feed.aimed) {
      feed.camera.center = start.value_or(painting.space.bounds().center());
      if (const std::shared_ptr<const Relief> relief = shown_relief(painting.sharing))
        feed.camera.elevation = relief->height(feed.camera.center) + rig.lift;
    }
    feed.aimed = true;
    follow_entity(painting, {}, rig);
  };
}

}  // namespace orrery
