// Draws a Tiled map or an LDtk world of the assets. For more control, see MapPicture.
#pragma once

#include <orrery/assets/tiled/picture.hpp>
#include <orrery/game/scenes.hpp>

namespace orrery {

/// `.scenes(map_painter("yard.tmx"), paint_looks)`. Its animations follow the game's time, and its
/// background colour, if it has one, becomes the frame's.
ScenesPart map_painter(std::string file, MapPictureOptions options = {});

}  // namespace orrery
