// Draws projectiles plainly, and how far a weapon has been wound up.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/plugins/shots/shots.hpp>

namespace orrery {

struct ShotStyle {
  Color tracer = rgb(0xffe9a0);  ///< of those that do not bounce
  Color ball = rgb(0x39452f);    ///< of those that do
  float trail = 0.035F;          ///< seconds of flight
  float rise = 0.5F;             ///< how far up the screen a ball is drawn for each metre of height
};

Painter shot_painter(ShotStyle look = {});

}  // namespace orrery
