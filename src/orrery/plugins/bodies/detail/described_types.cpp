// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/bodies/body.hpp>
#include <orrery/plugins/bodies/outline.hpp>

namespace orrery {

template const Type& type_of<Convex>();
template const Type& type_of<Joint>();
template const Type& type_of<RigidBody>();
template const Type& type_of<Spin>();

}  // namespace orrery
