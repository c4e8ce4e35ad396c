// The handle of an entity.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include <orrery/core/type_of.hpp>

namespace orrery {

/// A slot and the generation of its occupant, so a handle to a despawned entity stays dead when
/// the slot is used again. `Entity{}` is null. It is a plain value: components may hold it.
struct Entity {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  /// Both parts in one number, in the same order as `<`.
  [[nodiscard]] constexpr std::uint64_t id() const {
    return std::uint64_t{index} << 32 | generation;
  }
  constexpr explicit operator bool() const { return generation != 0; }
  friend constexpr auto operator<=>(Entity, Entity) = default;
};

extern template const Type& type_of<Entity>();
extern template const Type& type_of<std::optional<Entity>>();
extern template const Type& type_of<std::vector<Entity>>();

}  // namespace orrery
