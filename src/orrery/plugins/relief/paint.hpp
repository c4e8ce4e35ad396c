// Draws a board as a relief: its land, water and ways, its walls and its woods. The pointer then
// picks that ground, and cameras stay out of it. For the sky over it, see plugins/sky.
#pragma once

#include <orrery/frame/relief.hpp>
#include <orrery/plugins/board/paint.hpp>
#include <orrery/plugins/board/shaping.hpp>

namespace orrery {

/// Pictures that the engine makes in a kind's own colour.
enum class Grain : std::uint8_t { none, meadow, woods, scrub, rock, sand, paving };

/// How one kind of cell looks. What it leaves out follows from the kind's name and traits.
struct CellStyle {
  Name image;                       ///< in the atlas. It should repeat with no seam
  std::optional<Grain> grain;       ///< in place of an image
  std::optional<float> image_size;  ///< cells that either covers
  std::optional<Color> color;
  std::optional<bool> liquid;
  float glow = 0;  ///< 1 for lava
};

struct ReliefStyle {
  GroundStyle style = GroundStyle::textured;
  std::map<std::string, CellStyle> kinds;
  std::optional<Beyond> beyond;  ///< extended where the board's edge is level, and else mirrored
  float tree_reach = 120;        ///< cells from the eye within which woods have trees; 0 for none
  float coarseness = ReliefDraw().coarseness;
};

/// For the `scenes` section, after the camera's painter and the sky's. It refuses an unknown kind.
ScenesPart relief_painter(ReliefStyle look = {});

/// The relief as a map, for a minimap's `ground`.
void paint_relief_chart(Painting& painting);

/// A local command: takes the tool for that work in hand, or if it is there already, puts it down.
struct TakeShovel {
  static constexpr bool local = true;
  Shaping how = Shaping::raise;
};

struct Shovel {
  float radius = 4;   ///< cells
  float pace = 1.2F;  ///< sides of a cell by which the land moves each second
};

/// For the `scenes` section, after `selection`. With the tool in hand, the left button shapes the
/// ground under the pointer, and the right puts the tool down.
std::function<void(Scenes&)> shovel_tool(Shovel shovel = {});

}  // namespace orrery
