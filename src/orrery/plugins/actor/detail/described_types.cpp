// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/actor/actor.hpp>

namespace orrery {

template const Type& type_of<Posture>();
template const Type& type_of<SailInput>();

}  // namespace orrery
