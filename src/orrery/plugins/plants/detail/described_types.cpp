// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/plants/woods.hpp>

namespace orrery {

template const Type& type_of<Meadow>();
template const Type& type_of<Plant>();
template const Type& type_of<TreeStand>();

}  // namespace orrery
