#include <orrery/game/spawn_command.hpp>

#include <orrery/ecs/schedule.hpp>
#include <orrery/game/detail/spawn_reading.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery::detail {
namespace {

Result<> carry_out_spawns(Commands<Spawn> orders, const KindSpawner& spawns, Directory directory,
                          Lookup<const Position> positions, Emit<SpawnRefused> refused) {
  const Spawning spawning{spawns};
  ORRERY_TRY(spawning.kinds().misuse());
  if (orders.empty()) return {};
  std::map<std::string, Entity> just_named;
  const auto named = [&](const std::string& name) -> Result<Entity> {
    const auto found = just_named.find(name);
    if (found != just_named.end()) return found->second;
    if (const Entity entity = directory.named(name)) return entity;
    return Error{ErrorCode::not_found, fmt::format("no entity is named \"{:.60}\".", name)};
  };
  const auto any_name = [](const std::string& /*name*/) { return Result<>(); };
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
    } else if (const Result<> sound =
                   check_spawn(order, nullptr, !!order.entity, spawning.kinds(), any_name);
               !sound) {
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
  const auto check = [&kinds, &commands](ValueView value, const Node* fields,
                                         CommandTypes::GivenNames& given) {
    const Spawn& order = *value.as<Spawn>();
    const auto check_name = [&](const std::string& name) -> Result<> {
      if (!given.contains(name)) ORRERY_TRY(commands.find(name));
      return {};
    };
    const Node* entity = fields != nullptr ? child_called(*fields, "entity") : nullptr;
    const bool has_subject =
        fields == nullptr || order.entity || (entity != nullptr && !entity->text.empty());
    Result<> outcome = check_spawn(order, fields, has_subject, kinds, check_name);
    if (outcome && !order.name.empty()) given.insert(order.name);
    return outcome;
  };
  commands.vet_with(type_of<Spawn>(),
                    {[&kinds](Node& fields) { return prepare_spawn(fields, kinds); }, check});
  schedule.add(System("spawn commands", carry_out_spawns), Phase::post_update);
}

}  // namespace orrery::detail
