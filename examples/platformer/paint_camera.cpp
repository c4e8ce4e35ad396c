// The camera: on one fox, or on two who share a screen.
#include <limits>

#include "company.hpp"
#include "paint.hpp"

namespace platformer {
namespace {

/// From a fox to the middle of the picture, to show what is ahead and overhead.
constexpr Vec2 camera_lead{2, 1.5F};
/// Metres that are kept between either fox and the picture's edge.
constexpr Vec2 camera_margin{2.5F, 2.5F};

/// The camera holds on to the fox with less of this, and so not to one that has just been put
/// elsewhere or is falling out of the level.
float unsteadiness(const Painting& painting, Entity fox) {
  const WalkerState* stride = painting.current.get<WalkerState>(fox);
  if (stride == nullptr || painting.was_teleported(fox)) return std::numeric_limits<float>::max();
  return magnitude(stride->velocity.y);
}

}  // namespace

std::vector<Entity> foxes_in_focus(const Painting& painting) {
  const Entity own = hero_of(painting.current, painting.feed.player);
  if (own && plays_online(painting)) return {own};
  std::vector<Entity> foxes{hero_of(painting.current, 0), hero_of(painting.current, 1)};
  std::erase(foxes, Entity{});
  return foxes;
}

void aim_camera(Painting& painting) {
  const float up = -sign(painting.current.resource<Pull>()->acceleration.y);
  CameraRig rig{
      .height = usual_height(painting.frame), .lag = 0.2F, .offset = camera_lead * Vec2{1, up}};
  std::vector<Entity> foxes = foxes_in_focus(painting);
  if (foxes.size() == 2) {
    if (unsteadiness(painting, foxes[1]) < unsteadiness(painting, foxes[0])) {
      std::swap(foxes[0], foxes[1]);
    }
    const Vec2 apart = painting.position_of(foxes[1])->xy() - painting.position_of(foxes[0])->xy();
    const Vec2 pixels = greater(to_vec2(painting.frame.size()), Vec2{1, 1});
    const Vec2 shape{pixels.x / pixels.y, 1};
    Vec2 needed;
    for (int axis = 0; axis < 2; ++axis) {
      needed[axis] = lesser(magnitude(apart[axis]), leash[axis]) + 2 * camera_margin[axis];
      rig.height = greater(rig.height, needed[axis] / shape[axis]);
    }
    for (int axis = 0; axis < 2; ++axis) {
      const float spare = greater(rig.height * shape[axis] - needed[axis], 0) / 2;
      rig.offset[axis] = clamp(apart[axis], -leash[axis], leash[axis]) / 2 +
                         clamp(rig.offset[axis], -spare, spare);
    }
  }
  follow_entity(painting, foxes.empty() ? Entity{} : foxes[0], rig);
}

}  // namespace platformer
