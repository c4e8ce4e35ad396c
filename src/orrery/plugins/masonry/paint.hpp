// Draws stone walls in the pixel layer: weathered by their age, scarred, and falling.
#pragma once

#include <orrery/frame/pixels/pen.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/plugins/masonry/wall.hpp>

namespace orrery {

// Move the pen to the wall first.

void paint_standing_stones(const Pen& pen, const StoneWall& wall, const WallDamage& damage,
                           float age);
/// At any moment of their fall.
void paint_loose_stones(const Pen& pen, const StoneWall& wall, const WallFall& fall, float seconds);

/// For all of a stage's walls, after `pixel_layer_painter`. A hit's `mark` is the entity's id.
Painter wall_painter();

}  // namespace orrery
