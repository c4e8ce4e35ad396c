// What commands and level files need of KindSpawner: entities whose rows have no C++ type.
#pragma once

#include <orrery/game/detail/kind_table.hpp>
#include <orrery/game/spawns.hpp>

namespace orrery::detail {

struct Newcomer {
  Entity entity;  ///< from `Spawning::reserve`
  Draft draft;
  std::vector<Name> effects;  ///< its kind's and its own
};

struct Spawning {
  const KindSpawner& spawns;

  [[nodiscard]] const KindTable& kinds() const { return *spawns.kinds_; }
  [[nodiscard]] ChangeList& changes() const { return *spawns.changes_; }
  /// The handle must then be admitted or abandoned.
  [[nodiscard]] Entity reserve() const { return spawns.reserve(); }
  /// Together, so that a parent may come after its child.
  void admit(std::vector<Newcomer> newcomers) const;
  void abandon(Entity reserved) const;
};

/// The error of a refusal names the kind, and has no place.
Result<Newcomer> draft_newcomer(const Recipe& recipe, ValueRef row, const Particulars& given);

}  // namespace orrery::detail
