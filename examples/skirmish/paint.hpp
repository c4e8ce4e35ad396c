// The parts of the picture. Each goes by the feed's player.
#pragma once

#include <orrery/frame/frame.hpp>
#include <orrery/game/players.hpp>

#include "skirmish.hpp"

namespace skirmish {

inline constexpr Color shade = rgba(0x0a142850);

inline Color color_of(const Painting& painting, int player) {
  return player == nobody ? rgb(0xe8e0c8) : Players::of(painting.current).color_of(player);
}

/// The angles are in radians.
void paint_model(Frame& frame, Model model, Color color, Vec2 at, float heading, float turret);
bool is_hidden(const Painting& painting, Entity entity);
void paint_ground(Painting& painting);
Painter fog_while_playing();

void add_land(Scenes& scenes);
Result<> add_forces(Scenes& scenes);
void add_hud(Scenes& scenes);
void add_sounds(Scenes& scenes);

}  // namespace skirmish
