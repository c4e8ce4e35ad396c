// Facts: what a plugin tells an entity about itself, such as that it has arrived. A fact is a
// component, which the entity has for as long as it is true. Rules ask with `self.is<Arrived>()`.
#pragma once

#include <orrery/ecs/parameters.hpp>
#include <orrery/ecs/spawner.hpp>

namespace orrery {
namespace detail::rules {
void offer_fact(Access& access, const Type& fact);
}

/// A system parameter. What it tells is known from the end of the phase, and the last word counts.
template <class Fact>
class Tell {
 public:
  void operator()(Entity entity, Fact fact = {}) const { changes_.set(entity, std::move(fact)); }
  void retract(Entity entity) const { changes_.remove<Fact>(entity); }

  struct Source {
    explicit Source(Access& access) {
      static_assert(detail::is_storable<Fact>());
      detail::rules::offer_fact(access, type_of<Fact>());
    }
    static Tell make(const SystemRun& run) { return Tell(Changes(run.changes)); }
  };

 private:
  explicit Tell(Changes changes) : changes_(changes) {}

  Changes changes_;
};

}  // namespace orrery
