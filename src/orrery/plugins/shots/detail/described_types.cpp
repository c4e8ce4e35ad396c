// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/shots/shots.hpp>

namespace orrery {

template const Type& type_of<Arms>();
template const Type& type_of<Projectile>();

}  // namespace orrery
