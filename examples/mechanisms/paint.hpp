// The picture: pixel art at 16 pixels a metre, seen from above and a little from the south.
// Whatever moves is a function of the times of effects, so it rewinds with them.
#pragma once

#include <orrery/core/easing.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/game/painting.hpp>

#include "dungeon.hpp"

namespace mechanisms {

inline constexpr float pixel = 1.0F / 16;

namespace palette {
inline constexpr Color night = rgb(0x0c0a18);
inline constexpr Color ink = rgb(0x1b1528);
inline constexpr Color cream = rgb(0xfff3dc);
inline constexpr Color dim = rgb(0x9690b8);
inline constexpr Color gold = rgb(0xffcf40);
inline constexpr Color red = rgb(0xf0484c);   ///< the lever and its gate
inline constexpr Color teal = rgb(0x48e0c8);  ///< the plate and its trapdoors
}  // namespace palette

namespace depth {
inline constexpr float floor = 0;
inline constexpr float pits = 1;
inline constexpr float shadows = 2;
inline constexpr float walls = 3;
inline constexpr float things = 5;  ///< less a little for each metre to the north
inline constexpr float light = 6;
inline constexpr float flames = 7;
inline constexpr float hud = 8;
}  // namespace depth

/// A value for each square metre of the Space, and one for all that is beyond it.
template <class T>
class Squares {
 public:
  Squares(const Space& space, T inside, T beyond)
      : size_{static_cast<int>(space.size.x), static_cast<int>(space.size.y)},
        values_(static_cast<std::size_t>(size_.x) * size_.y, inside),
        beyond_(beyond) {}

  [[nodiscard]] Int2 size() const { return size_; }
  [[nodiscard]] T operator[](Int2 at) const { return holds(at) ? values_[number(at)] : beyond_; }
  void set(Int2 at, T value) {
    if (holds(at)) values_[number(at)] = value;
  }

 private:
  [[nodiscard]] bool holds(Int2 at) const {
    return at.x >= 0 && at.y >= 0 && at.x < size_.x && at.y < size_.y;
  }
  [[nodiscard]] std::size_t number(Int2 at) const {
    return static_cast<std::size_t>(at.y) * size_.x + at.x;
  }

  Int2 size_;
  std::vector<T> values_;
  T beyond_;
};

/// A point far outside the Space gives a square just outside the largest one.
constexpr Int2 square_at(Vec2 point) {
  return {static_cast<int>(clamp_number(point.x + 1, 0, largest_space.x + 1)) - 1,
          static_cast<int>(clamp_number(point.y + 1, 0, largest_space.y + 1)) - 1};
}
constexpr Vec2 middle_of(Int2 square) { return to_vec2(square) + Vec2{0.5F, 0.5F}; }

/// Seconds since the effect was put; empty if the entity does not bear it.
std::optional<float> age_of(const Painting& painting, Entity entity, Name effect);

/// Calls `function(Entity, Vec2 place)` for each entity with the tag.
template <class Tag, class Function>
void for_each_placed(const Painting& painting, Function function) {
  painting.current.query<const Position, With<Tag>>().each([&](Entity entity, const Position& now) {
    function(entity, painting.position_of(entity, now).xy());
  });
}

void add_art(Scenes& scenes);
void paint_dungeon(Painting& painting);
void paint_light(Painting& painting, const Squares<bool>& walls);
/// The pixels that the HUD takes at the window's top and bottom.
struct HudMargins {
  float top = 0;
  float bottom = 0;
};
HudMargins hud_margins(const Painting& painting);
void paint_hud(Painting& painting);

}  // namespace mechanisms
