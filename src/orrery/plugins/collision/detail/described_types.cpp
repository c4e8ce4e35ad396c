// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/collision/contact.hpp>

namespace orrery {

template const Type& type_of<Contact>();
template const Type& type_of<Meeting>();

}  // namespace orrery
