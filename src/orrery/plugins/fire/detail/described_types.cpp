// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/fire/fire.hpp>

namespace orrery {

template const Type& type_of<Blaze>();
template const Type& type_of<Blazes>();
template const Type& type_of<Kindle>();

}  // namespace orrery
