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
