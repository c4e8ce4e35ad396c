// What the systems that move weights pass to each other within one tick.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <orrery/plugins/collision/contact.hpp>

namespace orrery::detail::gravity {

struct Support {
  Entity on;
  Vec3 normal;
  std::optional<float> struck_at;  ///< when the mover has already been turned round
};

/// One weight's tick.
struct Fall {
  Entity entity;
  Vec3 position;  ///< at the start, as are the next two
  Vec3 velocity;
  bool stood = false;
  std::optional<Support> floor;  ///< what has stopped it along Z, or the Land
  float rebound = 0;  ///< what that adds to its speed along the normal, once Collision has run
};

struct Falls {
  std::vector<Fall> all;  ///< in order of entity
  std::vector<std::pair<Entity, const Contact*>> contacts;

  [[nodiscard]] Fall* of(Entity entity) {
    const auto found = std::ranges::lower_bound(all, entity, {}, &Fall::entity);
    return found != all.end() && found->entity == entity ? &*found : nullptr;
  }
  [[nodiscard]] auto contacts_of(Entity entity) const {
    return std::ranges::equal_range(contacts, entity, {},
                                    &std::pair<Entity, const Contact*>::first);
  }
};

}  // namespace orrery::detail::gravity
