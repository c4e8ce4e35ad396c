// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/motion/velocity.hpp>

namespace orrery {

template const Type& type_of<Drift>();
template const Type& type_of<SelfMoved>();
template const Type& type_of<Velocity>();
template const Type& type_of<Course>();
template const Type& type_of<Steering>();

}  // namespace orrery
