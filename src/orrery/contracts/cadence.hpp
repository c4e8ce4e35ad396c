// How often an entity is simulated. The Bands plugin keeps these two components. A system follows
// them by leaving out what is Dormant, and by stretching its step for what is Lagging.
#pragma once

#include <cstdint>

#include <orrery/core/type_of.hpp>

namespace orrery {

/// It sleeps: no time passes for it.
struct Dormant {};

/// It is simulated only now and then, in longer steps.
struct Lagging {
  std::uint16_t ticks = 0;   ///< that this tick's step stands for; 0 while it waits
  std::uint16_t waited = 0;  ///< since its last step
  std::uint8_t band = 0;
};

/// The seconds of this tick's step for an entity that is not Dormant.
constexpr float step_of(float dt, const Lagging* lagging) {
  return lagging != nullptr ? dt * static_cast<float>(lagging->ticks) : dt;
}

extern template const Type& type_of<Dormant>();
extern template const Type& type_of<Lagging>();

}  // namespace orrery
