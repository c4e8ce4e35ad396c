// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/gravity/footing.hpp>
#include <orrery/plugins/gravity/walker.hpp>

namespace orrery {

template const Type& type_of<Leap>();
template const Type& type_of<Pull>();
template const Type& type_of<Walker>();
template const Type& type_of<WalkerInput>();

}  // namespace orrery
