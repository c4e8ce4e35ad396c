// The commands that every stage with a `rules` section takes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <orrery/contracts/time.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

/// All the entities that its fields name. With a role alone, all that play it.
struct CommandTarget {
  std::string name;
  std::string group;
  bool world = false;
  std::string plugin;
  std::optional<std::vector<Entity>> entities;
  std::string role;  ///< only those that play it
};

enum class EffectVerb : std::uint8_t { put, take, toggle, hold };

// These four act as a tick begins.

/// `command(toggle("open").on(group("gates")))` writes one.
struct ChangeEffect {
  EffectVerb verb = EffectVerb::put;
  std::string effect;
  CommandTarget target;
  std::optional<Duration> lasting;
  float strength = 1;
};

/// Gives a command of `Rules::command`.
struct NamedCommand {
  static constexpr bool for_players = true;
  std::string name;
};

/// Gives the commands that the target's entities are triggers of.
struct Triggering {
  CommandTarget target;
};

/// Interrupts the entity's plan, and starts this one, or with an empty name none.
struct FollowPlan {
  std::string plan;
  Entity entity;
};

// These two act as it ends.

struct ChangeRole {
  std::string role;
  bool playing = true;
  Entity entity;
};

/// The world and the plugins cannot be despawned.
struct Despawn {
  Entity entity;
};

extern template const Type& type_of<CommandTarget>();
extern template const Type& type_of<Despawn>();

}  // namespace orrery
