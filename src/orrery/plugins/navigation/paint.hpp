// Draws the routes of units, and the orders that they have queued.
#pragma once

#include <orrery/game/painting.hpp>
#include <orrery/plugins/navigation/navigation.hpp>

namespace orrery {

struct RouteStyle {
  bool selected_only = true;  ///< by the feed's player
  Color color = rgba(0xffffffc0);
  Color no_way = rgba(0xff6a5ae0);  ///< for one that will not reach its goal
};

Painter route_painter(RouteStyle look = {});

}  // namespace orrery
