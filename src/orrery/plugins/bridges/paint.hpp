// Draws bridges, and gives a player the tool that builds them.
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/plugins/bridges/bridges.hpp>

namespace orrery {

/// Each plank is at the depth of its height, so units that are sorted by theirs pass over or under.
/// Over a relief, a bridge is solid and stands on piers.
void paint_bridges(Painting& painting);

/// A local command: takes the tool for that type in hand, or if it is there already, puts it down.
struct TakeBridgeTool {
  static constexpr bool local = true;
  std::string type = "footbridge";
};

/// For the `scenes` section, after `selection`. With the tool in hand, two clicks build a bridge,
/// and it shows beforehand whether one may stand. A right click removes one, or puts the tool down.
void bridge_tool(Scenes& scenes);

}  // namespace orrery
