// The picture, all of it discs, lines and text. The screen is 32 by 18 metres.
#pragma once

#include <orrery/core/easing.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/game/painting.hpp>

#include "rules.hpp"

namespace circlebomb {

inline constexpr Vec2 screen{32, 18};

namespace palette {
inline constexpr Color night = rgb(0x0d0b1e);
inline constexpr Color ink = rgb(0x16122b);
inline constexpr Color cream = rgb(0xfff6e0);
inline constexpr Color dim = rgb(0x9a94c8);
inline constexpr Color gold = rgb(0xffd23f);
inline constexpr Color fire = rgb(0xff7a2f);
inline constexpr Color red = rgb(0xff4560);
inline constexpr Color sky = rgb(0x4fd6ff);
}  // namespace palette

namespace depth {
inline constexpr float floor = 0;
inline constexpr float marks = 1;
inline constexpr float things = 2;
inline constexpr float blasts = 3;
inline constexpr float walls = 4;
inline constexpr float hud = 5;
}  // namespace depth

/// `heat` is 0 for an unlit bomb, and 1 as it goes off.
void draw_bomb(Canvas& canvas, Vec2 at, float radius, float heat, float z);

void paint_arena(Painting& painting);
void paint_hud(Painting& painting);

}  // namespace circlebomb
