// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/driving/driving.hpp>

namespace orrery {

template const Type& type_of<Driver>();

}  // namespace orrery
