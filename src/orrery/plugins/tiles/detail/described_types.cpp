// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>

namespace orrery {

template const Type& type_of<SolidTiles>();
template const Type& type_of<TilePiece>();
template const Type& type_of<TileShape>();

}  // namespace orrery
