// Draws cones of vision, and the fog of war.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/plugins/vision/fog.hpp>

namespace orrery {

struct ConeStyle {
  Color color = rgba(0xfff4c048);
  Color alert = rgba(0xff7a5058);  ///< while it sees somebody
  bool selected_only = false;
  float height = 1.5F;  ///< above the land, of what it would see
  /// Optional. It may change an observer's colour, and a clear one leaves it out.
  std::function<void(const Painting&, Entity, Color&)> dress;
};

/// Each is cut where the look is, and fades where cover dims it.
Painter cone_painter(ConeStyle look = {});

struct FogStyle {
  Color unexplored = rgb(0x0b0e16);
  Color remembered = rgba(0x0b0e1690);
};

/// Over all else in the world, as the feed's player knows it.
Painter fog_painter(FogStyle look = {});
/// Whether the feed's player neither owns the entity nor sees its place: leave it out, then.
bool is_hidden_by_fog(const Painting& painting, Entity entity);

}  // namespace orrery
