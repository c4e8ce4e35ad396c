// The picture: pixel art that is drawn in code, seen from the side.
#pragma once

#include <orrery/frame/frame.hpp>
#include <orrery/game/scenes.hpp>

#include "inn.hpp"

namespace inn {

inline constexpr float texel = 1.0F / 16;  ///< metres
inline constexpr Int2 room_texels{320, 180};
inline constexpr int floor_row = 96;  ///< where the wall meets the floor, from the top
inline constexpr int hearth_column = 108;
inline constexpr std::array lantern_columns{58, 176, 300};

inline constexpr Color ink = rgb(0x1d1220);
inline constexpr Color cream = rgb(0xfff0d4);
inline constexpr Color amber = rgb(0xffb040);
inline constexpr Color wood = rgb(0x8a5630);

inline Color shaded(Color color, float by) {
  return by < 0 ? mix(color, ink, -by) : mix(color, cream, by);
}

void draw_room(Scenes& scenes);
void draw_people(Scenes& scenes);
void set_theme(Scenes& scenes);
void paint_inn(Painting& painting);

}  // namespace inn
