// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/weather/climate.hpp>
#include <orrery/plugins/weather/weather.hpp>

namespace orrery {

template const Type& type_of<Climate>();
template const Type& type_of<WeatherSpell>();
template const Type& type_of<SetWeather>();

}  // namespace orrery
