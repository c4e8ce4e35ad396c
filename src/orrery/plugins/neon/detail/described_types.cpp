// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/neon/neon.hpp>

namespace orrery {

template const Type& type_of<Neon>();

}  // namespace orrery
