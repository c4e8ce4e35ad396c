// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/space/layers.hpp>

namespace orrery {

template const Type& type_of<Layers>();
template const Type& type_of<Box>();
template const Type& type_of<Collider>();
template const Type& type_of<Sensor>();

}  // namespace orrery
