// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/travel/travel.hpp>

namespace orrery {

template const Type& type_of<Arrived>();
template const Type& type_of<Blocked>();
template const Type& type_of<ComeToHalt>();
template const Type& type_of<GoTo>();
template const Type& type_of<GoToNextPost>();
template const Type& type_of<PatrolPosts>();

}  // namespace orrery
