// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/input/recorded_events.hpp>

namespace orrery {

template const Type& type_of<ActionStates>();
template const Type& type_of<PointerEvent>();

}  // namespace orrery
