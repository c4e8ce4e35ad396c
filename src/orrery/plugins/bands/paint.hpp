// Shows the bands, and anchors them to what the cameras look at.
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/plugins/bands/bands.hpp>

namespace orrery {

/// Tints each sector that is awake by its band, at a depth of -1. A minimap may have it as its
/// ground.
void paint_bands(Painting& painting);

/// For the `scenes` section: each feed's camera is an anchor of its player's. Whenever one has
/// moved by a quarter of a sector, that becomes a PlaceAnchor in the input, so replays keep it.
void anchor_cameras(Scenes& scenes);

}  // namespace orrery
