#include <orrery/rules/language/interval.hpp>

#include <cmath>

namespace orrery::language {

Duration Interval::of_seconds(double seconds) {
  constexpr double longest = 9e9;
  const double limited = seconds > longest ? longest : seconds >= 0 ? seconds : -1;
  return Duration(static_cast<Duration::rep>(std::floor(limited * 1e9 + 0.5)));
}

}  // namespace orrery::language
