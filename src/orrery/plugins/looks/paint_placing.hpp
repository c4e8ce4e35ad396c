// From a point of the world to a sprite's place and depth, as one feed sees it.
#pragma once

#include <cstdint>

#include <orrery/frame/sprite.hpp>
#include <orrery/game/painting.hpp>

namespace orrery {

enum class Sorting : std::uint8_t {
  height,    ///< the Position's Z is the depth
  y,         ///< within each whole metre of Z, what is lower on the screen is nearer
  distance,  ///< the camera's `nearness`, for one that is tilted
};

struct Staging {
  Sorting sorting = Sorting::height;
  float rise = 0;        ///< how far up the screen a metre of Z is drawn, for jumps seen from above
  bool upright = false;  ///< sprites face the camera, and a Rotation does not turn them
};

/// It holds for the frame's camera as it is when this is made. Any thread may use it.
class Placer {
 public:
  Placer(const Painting& painting, const Staging& staging);

  /// Sets the sprite's position and depth.
  void place(Sprite& sprite, Vec3 at) const {
    sprite.position = at.xy();
    sprite.z = at.z;
    if (!plain_) adjust(sprite, at);
  }
  /// A direction of the world, on the screen with Y up.
  [[nodiscard]] Vec2 seen(Vec2 heading) const { return {cross(heading, up_), dot(heading, up_)}; }

  /// Puts `part` where its position and depth say, counted from `whole` as that is seen.
  void attach(Sprite& part, const Sprite& whole) const;

  [[nodiscard]] bool upright() const { return staging_.upright; }
  [[nodiscard]] bool wraps() const { return space_.wraps(0) || space_.wraps(1); }
  /// Whether anything within `reach` of a point may be in sight.
  [[nodiscard]] bool may_see(Vec3 at, float reach) const;
  /// The point itself; or where the Space wraps, each copy of it that is within `reach` of being in
  /// sight, up to four spaces away.
  void each_copy(Vec3 at, float reach, FunctionRef<void(Vec3)> visit) const;

 private:
  void adjust(Sprite& sprite, Vec3 at) const;
  [[nodiscard]] Rect room_for(Vec3 at, float reach) const;

  Staging staging_;
  Space space_;
  Camera camera_;
  Rect visible_;
  Vec2 up_;  ///< the screen's, in the world
  float focus_nearness_;
  Vec3 nearness_slope_;
  float lean_ = 0;  ///< how far beyond the ground in sight a metre of height may still be seen
  bool plain_;
};

/// How far a sprite may reach from its pivot, however it is turned.
inline float reach_of(const Sprite& sprite) {
  const Vec2 extent = sprite.size * greater(sprite.pivot, Vec2{1, 1} - sprite.pivot);
  return magnitude(extent.x) + magnitude(extent.y);
}

}  // namespace orrery
