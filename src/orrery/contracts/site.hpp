// A place on the Earth. It is in degrees, as maps give it.
#pragma once

#include <orrery/core/type_of.hpp>

namespace orrery {

struct EarthSite {
  double latitude = 0;   ///< north of the equator
  double longitude = 0;  ///< east of Greenwich

  friend constexpr bool operator==(EarthSite, EarthSite) = default;
};

extern template const Type& type_of<EarthSite>();

}  // namespace orrery
