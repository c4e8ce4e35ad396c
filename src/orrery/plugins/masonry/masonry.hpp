// Masonry: makes each StoneWall solid, ages it by the Calendar, and brings it down under Blows. A
// fall is worked out whole when it is caused, and then only played back.
#pragma once

#include <orrery/plugins/bodies/bodies.hpp>
#include <orrery/plugins/calendar/calendar.hpp>
#include <orrery/plugins/masonry/wall.hpp>

namespace orrery {

// Moments.

struct StonesLoosened {
  Entity entity;
  std::uint32_t count = 0;
};

/// A stone has struck something. It raises dust, and deals a Blow there.
struct StoneLanded {
  Entity entity;
  Vec3 point;
  float energy = 0;
};

class Masonry : public Plugin {
 public:
  Masonry(Bodies& /*needed*/, Calendar& /*needed*/) {}
  void install(Setup& setup) override;
};

}  // namespace orrery
