// A place on the Earth. It is in degrees, as maps give it.
#pragma once

namespace orrery {

struct Site {
  double latitude = 0;   ///< north of the equator
  double longitude = 0;  ///< east of Greenwich

  friend constexpr bool operator==(Site, Site) = default;
};

}  // namespace orrery
