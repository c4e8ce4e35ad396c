// A Blow: energy that arrives at a stroke. It is an event. Whatever deals one emits it, and
// whatever can break or be hurt reads it, so that neither knows the other.
#pragma once

#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

struct Blow {
  enum class Kind : std::uint8_t { strike, cut, shot, blast };

  Kind kind = Kind::strike;
  Vec3 point;
  Vec3 direction;      ///< of length 1; zero for a blast
  float energy = 0;    ///< joules
  float radius = 0;    ///< metres at which a blast has faded to nothing
  Entity by;           ///< who is to blame
  Entity target;       ///< what it fell on; null for a blast and for the ground
  float momentum = 0;  ///< kg m/s that its target is still to take. A blast's comes of its energy
};

extern template const Type& type_of<Blow>();

}  // namespace orrery
