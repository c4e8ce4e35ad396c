// Vision: which entities an observer can see. The Ground's walls and hills cut a cone short, and
// its cover dims it. It does not remember: for explored ground, see fog.hpp.
#pragma once

#include <orrery/contracts/placement.hpp>
#include <orrery/core/small_list.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/game/plugin.hpp>
#include <orrery/plugins/space/layers.hpp>
#include <orrery/rules/language/subject.hpp>

namespace orrery {

/// A knob: a cone of vision along the entity's Rotation.
struct Sight {
  float radius = 20;          ///< metres, in the plane
  float angle = degrees(60);  ///< the full width of the cone; a whole turn sees all round
  float eye = 1.6F;           ///< metres above its Position
  float near = 0;             ///< metres within which it sees all round
  Layers sees = Layers::all;
  std::uint32_t most = 32;  ///< of the nearest

  [[nodiscard]] Vec3 eye_of(const Position& at) const { return {at.x, at.y, at.z + eye}; }
};

/// A knob of whatever can be seen. One point of it counts.
struct Seeable {
  float height = 1.5F;  ///< of that point, above its Position
  Layers layers = Layers::standard;
};

// Moments. They happen to the observer.

/// Each tick, for each entity that it sees. Nearest first; ties go to the lower entity.
struct Sighting {
  Entity entity;
  Entity other;
  float distance = 0;
  float clarity = 1;  ///< above 0; less than 1 behind cover
};

/// It did not see the other in the last tick.
struct Spotted {
  Entity entity;
  Entity other;
  float distance = 0;
  float clarity = 1;
};

/// The other may have been despawned.
struct LostSight {
  Entity entity;
  Entity other;
};

/// A fact.
struct SeesNobody {};

/// Vision gives this to each observer. Read it, and do not write it.
struct Sightings {
  SmallList<Sighting, 2> all;  ///< as the last tick ended, nearest first
};

class Vision : public Plugin {
 public:
  void install(Setup& setup) override;
};

namespace language {
/// Nearest first, so that a command gets the nearest: `all_seen().playing("prey")`.
Subject all_seen();
Subject nearest_seen();
}  // namespace language

extern template const Type& type_of<Sight>();
extern template const Type& type_of<Sighting>();

}  // namespace orrery
