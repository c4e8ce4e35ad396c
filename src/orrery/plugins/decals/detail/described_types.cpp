// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/decals/decals.hpp>

namespace orrery {

template const Type& type_of<Decal>();
template const Type& type_of<Scars>();

}  // namespace orrery
