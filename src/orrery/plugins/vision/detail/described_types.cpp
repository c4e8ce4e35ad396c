// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/vision/vision.hpp>

namespace orrery {

template const Type& type_of<Sight>();
template const Type& type_of<Sighting>();

}  // namespace orrery
