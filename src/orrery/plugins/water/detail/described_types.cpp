// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/water/sheet.hpp>
#include <orrery/plugins/water/water.hpp>

namespace orrery {

template const Type& type_of<WaterSheet>();
template const Type& type_of<WaterTile>();
template const Type& type_of<GroundWater>();
template const Type& type_of<Ripple>();
template const Type& type_of<Tub>();
template const Type& type_of<TubWater>();
template const Type& type_of<WaterLedger>();

}  // namespace orrery
