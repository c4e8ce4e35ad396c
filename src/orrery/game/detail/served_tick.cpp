#include <orrery/game/detail/served_tick.hpp>

#include <orrery/codec/json.hpp>

namespace orrery::detail {
namespace {

using TypesByName = std::map<std::string_view, const Type*>;

Result<> receive(const TravellingParty& party, const TypesByName& types, World& world) {
  std::map<Entity, Entity> handles;
  for (const Traveller& traveller : party.travellers) handles[traveller.former] = world.spawn();
  const auto as_here = [&](const Node& node, ValueRef field) -> std::optional<Result<>> {
    if (field.as<Entity>() == nullptr) return {};
    Entity former;
    Result<> read = read_value(node, ValueRef::of(former));
    const auto found = handles.find(former);
    field.assign(ValueView::of(found != handles.end() ? found->second : Entity{}));
    return read;
  };
  for (const Traveller& traveller : party.travellers) {
    for (const EncodedComponent& component : traveller.components) {
      const auto type = types.find(component.type);
      if (type == types.end()) {
        return Error{ErrorCode::not_found,
                     fmt::format("an entity from the shard {:.80} has a {:.80}, which this build "
                                 "lacks.",
                                 party.from, component.type)};
      }
      Value value(*type->second);
      ORRERY_TRY_ASSIGN(const Node fields, parse_json(component.json));
      ORRERY_TRY(read_value(fields, value.ref(), {as_here}));
      world.set_value(handles[traveller.former], value.view());
    }
  }
  if (!party.travellers.empty())
    world.emit(HandedOver{handles[party.travellers.front().former], party.from});
  return {};
}

}  // namespace

Result<> ServedTick::apply(World& world, FunctionRef<std::vector<const Type*>()> in_use) const {
  const auto* before = world.resource<Serving>();
  const std::size_t players = (before != nullptr ? before->accounts.size() : 0) + newcomers.size();
  if (std::ranges::any_of(spent, [&](std::uint32_t player) { return player >= players; }))
    return Error{ErrorCode::malformed, "a command is of a player who has no account."};

  world.edit_resource<Serving>([&](Serving& serving) {
    serving.time = time;
    serving.sources = sources;
    if (place) {
      serving.shard = place->shard;
      serving.peers = place->peers;
    }
    List<PlayerAccount>& accounts = serving.accounts;
    for (const PlayerKey& key : newcomers) accounts = std::move(accounts).append({key});
    for (const std::uint32_t player : spent) {
      PlayerAccount account = accounts[player];
      ++account.sequence;
      accounts = std::move(accounts).replace(player, std::move(account));
    }
  });
  world.query<const LeavingFor>().each(
      [&](Entity entity, const LeavingFor&) { world.despawn(entity); });

  if (parties.empty()) return {};
  TypesByName types;
  for (const auto& some : {program_types(), in_use()}) {
    for (const Type* type : some) types[type->name] = type;
  }
  for (const TravellingParty& party : parties) ORRERY_TRY(receive(party, types, world));
  return {};
}

}  // namespace orrery::detail
