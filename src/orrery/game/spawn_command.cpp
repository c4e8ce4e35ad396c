#include <orrery/game/spawn_command.hpp>

#include <cmath>

#include <orrery/ecs/schedule.hpp>
#include <orrery/game/detail/kind_spawning.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery::detail {
namespace {

/// What a Spawn may ask of the World.
struct Surroundings {
  FunctionRef<Entity(const std::string& name)> named;
  FunctionRef<bool(Entity)> alive;
  FunctionRef<std::optional<Position>(Entity)> position_of;
};

Result<> read_spawn_row(const Fields& fields, ValueRef row, const Surroundings& around) {
  if (fields.json.empty()) return {};
  ORRERY_TRY_ASSIGN(const Node node, parse_json(fields.json));
  const auto link = [&](const Node& at, ValueRef value) -> std::optional<Result<>> {
    if (value.as<Entity>() == nullptr || at.kind != Node::Kind::scalar) return std::nullopt;
    const Entity found = around.named(at.text);
    if (!found) return at.error(fmt::format("no entity is named \"{:.60}\".", at.text));
    value.part(0).set_integer(found.index);
    value.part(1).set_integer(found.generation);
    return Result<>();
  };
  return read_value(node, row, {.special = link});
}

Result<Particulars> particulars_of(const Spawn& order, const Mistakes& vocabulary) {
  Particulars given{.name = order.name, .side = order.side, .parent = order.parent};
  const auto take = [&](Noun noun, const std::string& text) -> Result<> {
    if (text.empty()) return {};
    if (noun != Noun::group) ORRERY_TRY(vocabulary.check(noun, text));
    given.add(noun, text);
    return {};
  };
  for (const std::string& group : order.groups) ORRERY_TRY(take(Noun::group, group));
  for (const std::string& role : order.roles) ORRERY_TRY(take(Noun::role, role));
  for (const std::string& effect : order.effects) ORRERY_TRY(take(Noun::effect, effect));
  ORRERY_TRY(take(Noun::plan, order.plan));
  return given;
}

Result<Newcomer> draft_order(const Spawn& order, const KindTable& kinds,
                             const Surroundings& around) {
  ORRERY_TRY_ASSIGN(const Recipe* recipe, kinds.match(order.kind));
  ORRERY_TRY_ASSIGN(Particulars given, particulars_of(order, kinds.vocabulary()));
  Value row(*recipe->row);
  const std::optional<Position> usual = recipe->place_in(row.view());
  ORRERY_TRY(read_spawn_row(order.row, row.ref(), around));

  const std::optional<Position> in_row = recipe->place_in(row.view());
  const Position asked = order.at.value_or(in_row.value_or(Position{}));
  if (!std::isfinite(asked.x) || !std::isfinite(asked.y) || !std::isfinite(asked.z)) {
    return Error{ErrorCode::malformed, "`at` is not finite."};
  }
  if (order.at) {
    given.place(*order.at);
  } else if (in_row == usual) {
    if (order.entity && !around.alive(order.entity)) {
      return Error{ErrorCode::not_found, "the entity at which it would start is gone."};
    }
    if (const std::optional<Position> there = around.position_of(order.entity)) given.place(*there);
  }
  if (order.parent && !around.alive(order.parent)) {
    return Error{ErrorCode::not_found, "its parent is gone."};
  }
  return draft_newcomer(*recipe, row.ref(), given);
}

/// What is wrong with it in any World.
Result<> check_spawn(const Spawn& order, const KindTable& kinds) {
  const auto anyone = [](const std::string& /*name*/) { return Entity{0, 1}; };
  const auto always = [](Entity /*entity*/) { return true; };
  const auto somewhere = [&](Entity /*entity*/) -> std::optional<Position> {
    const Result<const Recipe*> recipe = kinds.match(order.kind);
    if ((*recipe)->at_field != nullptr) return std::nullopt;  // the row's default serves
    return Position{};
  };
  const Result<Newcomer> drafted = draft_order(order, kinds, {anyone, always, somewhere});
  if (drafted) return {};
  return Error{drafted.error().code, drafted.error().message};
}

Result<> carry_out_spawns(Commands<Spawn> orders, const Spawns& spawns, Directory directory,
                          Lookup<const Position> positions, Emit<SpawnRefused> refused) {
  const Spawning spawning{spawns};
  ORRERY_TRY(spawning.kinds().misuse());
  if (orders.empty()) return {};
  std::map<std::string, Entity> just_named;
  const auto named = [&](const std::string& name) {
    const auto found = just_named.find(name);
    return found != just_named.end() ? found->second : directory.named(name);
  };
  const auto alive = [&](Entity entity) { return positions.alive(entity); };
  const auto position_of = [&](Entity entity) {
    const Position* position = positions.get(entity);
    return position != nullptr ? std::optional(*position) : std::nullopt;
  };
  std::vector<Newcomer> newcomers;
  for (const auto& [order, player] : orders) {
    Result<Newcomer> drafted = draft_order(order, spawning.kinds(), {named, alive, position_of});
    if (drafted) {
      drafted->entity = spawning.reserve();
      if (!order.name.empty()) just_named[order.name] = drafted->entity;
      newcomers.push_back(std::move(*drafted));
    } else if (const Result<> sound = check_spawn(order, spawning.kinds()); !sound) {
      // One from outside has been checked already, so the game's own code gave this.
      return Error{ErrorCode::fault, "in a Spawn: " + sound.error().message};
    } else {
      refused({order.kind, drafted.error().message, player});
    }
  }
  spawning.admit(std::move(newcomers));
  return {};
}

}  // namespace

void take_spawn_commands(const KindTable& kinds, Schedule& schedule, CommandTypes& commands) {
  commands.check_with<Spawn>([&kinds](const Spawn& order) { return check_spawn(order, kinds); });
  schedule.add(System("spawn commands", carry_out_spawns), Phase::post_update);
}

}  // namespace orrery::detail
