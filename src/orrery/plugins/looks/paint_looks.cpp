#include <cmath>

#include <orrery/frame/frame.hpp>
#include <orrery/plugins/looks/paint.hpp>

namespace orrery {
namespace {

Sprite sprite_for(const Painting& painting, Entity entity, const Position& position,
                  const Look& look, bool turned) {
  const Vec3 at = painting.position_of(entity, position);
  return {look.image, at.xy(),   look.size, turned ? painting.angle_of(entity) : 0,
          look.pivot, look.flip, look.tint, at.z};
}

/// Which copies of the Space, along one axis, may show something that reaches that far.
std::pair<int, int> copies_in_sight(const Painting& painting, int axis, float at, float reach) {
  if (!painting.space.wraps(axis)) return {0, 0};
  constexpr float farthest = 4;
  const Rect& visible = painting.frame.visible();
  const float size = painting.space.size[axis];
  const float first = std::ceil((visible.min[axis] - reach - at) / size);
  const float last = std::floor((visible.max[axis] + reach - at) / size);
  // In this order of arguments, NaN gives an empty range.
  return {static_cast<int>(greater(-farthest, lesser(farthest + 1, first))),
          static_cast<int>(lesser(farthest, greater(-farthest - 1, last)))};
}

void paint_copies(const Painting& painting, Sprite sprite) {
  const Vec2 home = sprite.position;
  const Vec2 extent = sprite.size * greater(sprite.pivot, Vec2{1, 1} - sprite.pivot);
  const float reach = magnitude(extent.x) + magnitude(extent.y);
  const auto [left, right] = copies_in_sight(painting, 0, home.x, reach);
  const auto [bottom, top] = copies_in_sight(painting, 1, home.y, reach);
  for (int y = bottom; y <= top; ++y) {
    for (int x = left; x <= right; ++x) {
      sprite.position = home + to_vec2({x, y}) * painting.space.size;
      painting.frame.sprite(sprite);
    }
  }
}

}  // namespace

void paint_looks(Painting& painting) {
  const auto looks = painting.current.query<const Position, const Look, Optional<const Rotation>>();
  if (painting.space.wraps(0) || painting.space.wraps(1)) {
    looks.each(
        [&](Entity entity, const Position& position, const Look& look, const Rotation* turn) {
          paint_copies(painting, sprite_for(painting, entity, position, look, turn != nullptr));
        });
    return;
  }
  const SpriteSlots slots = painting.frame.sprites(looks.count());
  looks.parallel_each_batch([&](const Batch& batch, auto positions, auto look, auto turns) {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      slots.set(batch.first + i,
                sprite_for(painting, batch.entities[i], positions[i], look[i], !turns.empty()));
    }
  });
}

}  // namespace orrery
