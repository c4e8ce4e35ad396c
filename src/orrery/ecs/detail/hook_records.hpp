// The resources in which a World keeps what its hooks have yet to hear of.
#pragma once

#include <string>
#include <vector>

#include <orrery/core/reflect.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery::detail {

// Storage knows the two lists below by these words, and so needs no code for their types.
inline constexpr std::string_view last_values_prefix = "last values of ";
inline constexpr std::string_view triggers_prefix = "triggers of ";

template <class T>
struct Held {
  static std::string stored_name() { return "entity with " + type_of<T>().name; }

  Entity entity;
  T value;
};

/// Each T that was removed or despawned, in order. It exists only if a departure hook takes a T.
template <class T>
struct LastValues {
  static std::string stored_name() { return std::string(last_values_prefix) + type_of<T>().name; }

  std::vector<Held<T>> in_order;
};

/// It exists only while some are pending.
template <class T>
struct Triggers {
  static std::string stored_name() { return std::string(triggers_prefix) + type_of<T>().name; }

  std::vector<Held<T>> in_order;
};

/// It exists only if there is a departure hook. Without it, no last values are kept either.
struct Despawns {
  std::vector<Entity> in_order;
};

/// The T of a LastValues<T> or a Triggers<T>.
inline const Type& held_type(const Type& record) {
  return record.fields[0].type().element().fields[1].type();
}

}  // namespace orrery::detail
