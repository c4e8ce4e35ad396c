// For a plugin whose system needs the stage's services before it first runs: to read files from
// Assets, or to have its commands checked by CommandTypes.
#pragma once

#include <orrery/ecs/system.hpp>

namespace orrery {

class PreparedSystem : public System {
 public:
  /// Calls `prepare` as the system is added to the stage's schedule, before the `spawn` section.
  template <class Function>
  PreparedSystem(std::string name, std::function<void(Access&)> prepare, Function function)
      : System(std::move(name), std::move(function)) {
    definition_.each = [first = std::move(prepare),
                        bind = std::move(definition_.each)](Access& access) {
      first(access);
      return bind(access);
    };
  }
};

}  // namespace orrery
