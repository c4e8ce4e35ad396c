// The picture: pixel art that is drawn in code, seen from the south and above.
#pragma once

#include <orrery/frame/frame.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/rules/effects.hpp>
#include <orrery/rules/hosts.hpp>

#include "yard.hpp"

namespace guard {

inline constexpr float texel = 1.0F / 16;  ///< metres
inline constexpr Int2 backdrop_texels{426, 240};
inline constexpr Rect backdrop{{}, to_vec2(backdrop_texels) * texel};
/// The height in the picture at which the yard meets its north wall.
inline constexpr float wall_foot = 11.25F;

inline constexpr Color night = rgb(0x0c1034);
inline constexpr Color amber = rgb(0xffb040);
inline constexpr Color cream = rgb(0xfff4dc);
inline constexpr Color scarlet = rgb(0xff5050);
inline constexpr Color teal = rgb(0x6ff0d8);

namespace depth {
inline constexpr float wall = 1;
inline constexpr float shade = 2;
inline constexpr float flat = 3;
inline constexpr float captions = 40;
/// Further south is nearer.
inline float standing_at(Vec2 feet) { return 30 - clamp_number(feet.y, 0, 20); }
}  // namespace depth

inline float seconds_of(const Painting& painting) { return static_cast<float>(painting.seconds()); }

inline const RunningEffect* on_the_world(const World& world, Name effect) {
  const auto* effects = world.get<Effects>(world_entity(world));
  return effects != nullptr ? effects->find(effect) : nullptr;
}

inline bool a_thief_bears(const World& world, Name effect) {
  bool found = false;
  world.query<With<Thief>>().each([&](Entity one) { found = found || bears(world, one, effect); });
  return found;
}

/// Fills the atlas.
void draw_pictures(Scenes& scenes);
void paint_yard(Painting& painting);
void paint_captions(Painting& painting);

}  // namespace guard
