// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/calendar/calendar.hpp>
#include <orrery/plugins/calendar/instant.hpp>

namespace orrery {

template const Type& type_of<Almanac>();
template const Type& type_of<CalendarSettings>();
template const Type& type_of<SetCalendar>();
template const Type& type_of<Date>();

}  // namespace orrery
