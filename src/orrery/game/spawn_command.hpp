// The command that spawns an entity of a kind. Every stage that has kinds takes it.
#pragma once

#include <orrery/codec/json.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/core/reflect.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

/// From a key, a script, a bot or a rule. The entity is alive by the end of the tick.
struct Spawn {
  std::string kind;
  Fields row;  ///< a field of type Entity is a handle, or the name of an entity
  /// Where it starts, unless `at` or the row says otherwise. A rule puts its subject here.
  Entity entity;
  std::optional<Position> at;
  std::string name;
  std::vector<std::string> groups;
  std::string side;
  std::vector<std::string> roles;
  std::vector<std::string> effects;
  std::string plan;
  Entity parent;
  std::string parent_name;  ///< in place of `parent`. A name that is written as `parent` goes here

  /// `Spawn::of("gate", GateRow{.size = {2, 1}})`
  template <class Row>
  static Spawn of(std::string kind, const Row& row) {
    return {std::move(kind), {to_json(ValueView::of(row))}};
  }
};

/// An event: a Spawn that is sound in itself came to nothing in the World as it was, because an
/// entity that it names is gone or its kind refused the place.
struct SpawnRefused {
  std::string kind;
  std::string reason;
  int player = 0;
};

class CommandTypes;
class Schedule;

namespace detail {
class KindTable;
/// Adds the system that carries them out, after all that the schedule has.
void take_spawn_commands(const KindTable& kinds, Schedule& schedule, CommandTypes& commands);
}  // namespace detail

extern template const Type& type_of<Spawn>();

}  // namespace orrery
