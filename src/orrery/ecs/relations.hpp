// The components by which entities are found: a parent, a name and groups. World and Directory
// look them up. They are indexed, so they change only by `set` and `remove`, never in place.
#pragma once

#include <type_traits>
#include <vector>

#include <orrery/core/name.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

/// Despawning the parent despawns this entity first. Setting a parent that is dead, or that would
/// close a cycle, does nothing. An entity spawned with a dead parent is despawned at once.
struct Parent {
  Entity entity;  ///< null for none

  friend constexpr bool operator==(Parent, Parent) = default;
};

struct Named {
  Name name;
};

/// The groups that an entity is in.
struct Groups {
  std::vector<Name> names;
};

namespace detail {

template <class T>
inline constexpr bool is_relation =
    std::is_same_v<T, Parent> || std::is_same_v<T, orrery::Named> || std::is_same_v<T, Groups>;

/// Stops the build unless a T, which may be const, can be handed out by reference.
template <class T>
consteval bool may_be_handed_out() {
  static_assert(!is_relation<T>,
                "Parent, Named and Groups cannot be written in place. Ask for them as const, and "
                "change them with `set`, `child_of`, `name`, `join` or `leave`.");
  return true;
}

}  // namespace detail
extern template const Type& type_of<Named>();
extern template const Type& type_of<Parent>();

}  // namespace orrery
