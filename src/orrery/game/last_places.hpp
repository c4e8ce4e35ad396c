// Where the entity of a command was, for a plugin that carries it out at the end of the tick, when
// whoever gave it may have despawned the entity.
#pragma once

#include <optional>
#include <vector>

#include <orrery/contracts/placement.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/game/plugin.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery {

/// A resource, of this tick only.
struct LastPlaces {
  struct Entry {
    Entity entity;
    Position position;
    std::optional<Rotation> rotation;
  };

  /// Null unless a command of this tick named it while it had a Position.
  [[nodiscard]] const Entry* find(Entity entity) const;
  void begin(Tick now);
  void note(Entity entity, const Position* position, const Rotation* rotation);

  Tick tick = 0;
  std::vector<Entry> all;  ///< by entity
};

/// For a command with the field `entity`, whose system is `at_end_of(Phase::post_update)`.
template <class T>
void keep_last_places(Setup& setup) {
  const auto note = [](Time time, Commands<T> commands, Lookup<const Position> positions,
                       Lookup<const Rotation> rotations, Resource<LastPlaces> places) {
    places->begin(time.tick);
    for (const auto& [one, player] : commands)
      places->note(one.entity, positions.get(one.entity), rotations.get(one.entity));
  };
  const std::string name = "places for " + type_of<T>().name;
  setup.add_helper(at_end_of(Phase::pre_update, System("early " + name, note)));
  setup.add_helper(at_end_of(Phase::update, System(name, note)));
}

}  // namespace orrery
