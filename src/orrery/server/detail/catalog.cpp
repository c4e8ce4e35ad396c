#include <orrery/server/detail/catalog.hpp>

#include <cmath>
#include <set>

#include <orrery/codec/json.hpp>
#include <orrery/core/file.hpp>
#include <orrery/game/spawn_command.hpp>
#include <orrery/saves/identity.hpp>

namespace orrery::server {
namespace {

/// The engine's bookkeeping is none.
bool is_for_clients(const Type& type) {
  return !type.foreign && type.name.find(' ') == std::string::npos &&
         type.source_name.find("orrery::detail::") == std::string::npos;
}

bool has_only_finite_numbers(ValueView value) {
  bool finite = true;
  switch (value.type().kind) {
    case TypeKind::real: return std::isfinite(value.real());
    case TypeKind::map:
      value.entries([&](ValueView key, ValueView element) {
        finite = finite && has_only_finite_numbers(key) && has_only_finite_numbers(element);
      });
      break;
    case TypeKind::structure:
    case TypeKind::array:
    case TypeKind::list:
    case TypeKind::optional:
    case TypeKind::variant:
      for (std::size_t i = 0; finite && i < value.size(); ++i)
        finite = has_only_finite_numbers(value[i]);
      break;
    default: break;
  }
  return finite;
}

Result<Digest> digest_of_assets(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::set<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, absent)) {
    if (entry.is_regular_file()) files.insert(entry.path());
  }
  Digest digest{};
  for (const fs::path& file : files) {
    ORRERY_TRY_ASSIGN(const std::string bytes, read_file(file, std::size_t{4} << 30));
    digest = digest_of({bytes_of(digest), file.lexically_relative(folder).generic_string(),
                        std::string(1, '\0'), bytes});
  }
  return digest;
}

std::vector<const Type*> distinct_types(std::initializer_list<const TypesByName*> lists) {
  TypesByName distinct;
  for (const TypesByName* list : lists) {
    for (const auto& [name, type] : *list) distinct[type->name] = type;
  }
  std::vector<const Type*> types;
  types.reserve(distinct.size());
  for (const auto& [name, type] : distinct) types.push_back(type);
  return types;
}

}  // namespace

void Catalog::survey(const RunningGame& running) {
  for (const Type* type : running.served_command_types()) commands[type->name] = type;

  std::vector<const Type*> held = running.types_in_use();
  in_use.insert(in_use.end(), held.begin(), held.end());
  for (const ValueView resource : running.world().resources()) std::erase(held, &resource.type());
  for (const SystemFacts* system : running.systems()) {
    for (const detail::Claim& claim : system->access.claims()) {
      if (claim.type == nullptr) continue;
      if (claim.realm == detail::Realm::component) held.push_back(claim.type);
      if (claim.realm != detail::Realm::events) continue;
      const Type& event = claim.type->fields[0].type().element();
      if (!event.name.starts_with(detail::cue_prefix)) continue;
      const Type& cue = event.fields[0].type();
      if (cue.name.starts_with(announced_prefix))
        events[cue.fields[0].type().name] = &cue.fields[0].type();
      if (cue.name.starts_with(replied_prefix) && &cue.fields[2].type() != &type_of<NoAnswer>())
        answers[std::string(command_replied_to(cue.name))] = &cue.fields[2].type();
    }
  }
  for (const detail::Table* table : running.world().storage().tables())
    held.insert(held.end(), table->signature.begin(), table->signature.end());
  for (const Type* type : held) {
    if (is_for_clients(*type)) components[type->name] = type;
  }
}

Result<> Catalog::describe() {
  using Label = ProtoField::Label;
  const auto record = [&](const std::string& name, std::vector<ProtoField> fields) {
    return protobuf.add_message(name, {ProtoMessage::Shape::record, std::move(fields)});
  };
  for (const auto& [name, type] : commands) ORRERY_TRY(protobuf.add(*type));
  ORRERY_TRY(protobuf.add(type_of<Entity>()));
  ORRERY_TRY(protobuf.add_choice("OrreryAnswer", distinct_types({&answers})));
  ORRERY_TRY(protobuf.add_choice("OrreryAnnouncement", distinct_types({&events})));
  ORRERY_TRY(protobuf.add_choice("OrreryComponents", distinct_types({&components})));
  ORRERY_TRY(protobuf.add_choice("OrreryResources", distinct_types({&resources})));
  ORRERY_TRY(
      record("OrreryReceipt", {{"tick", 1, Label::optional, "uint64"},
                               {"sequence", 2, Label::optional, "uint64"},
                               {"time", 3, Label::optional, std::string(Protobuf::timestamp)},
                               {"refusal", 4, Label::nullable, "string"},
                               {"answer", 5, Label::optional, "OrreryAnswer"},
                               {"repeated", 6, Label::optional, "bool"}}));
  ORRERY_TRY(record("OrreryEvent", {{"id", 1, Label::optional, "uint64"},
                                    {"tick", 2, Label::optional, "uint64"},
                                    {"event", 3, Label::optional, "OrreryAnnouncement"},
                                    {"gap", 4, Label::optional, "bool"}}));
  ORRERY_TRY(record("OrreryFound", {{"entity", 1, Label::optional, "OrreryEntity"},
                                    {"components", 2, Label::optional, "OrreryComponents"}}));
  return record("OrreryPage", {{"tick", 1, Label::optional, "uint64"},
                               {"event", 2, Label::optional, "uint64"},
                               {"entities", 3, Label::repeated, "OrreryFound"},
                               {"next", 4, Label::nullable, "string"},
                               {"resources", 5, Label::optional, "OrreryResources"}});
}

Result<Catalog> Catalog::of(const Game& game, const StartSettings& start) {
  const ServerSettings& settings = game.settings.server;
  if (settings.epoch_ticks == 0)
    return Error{ErrorCode::fault, "the game's `server.epoch_ticks` is 0. Give 1 or more."};
  Catalog catalog(game, start);
  for (const Stage& stage : game.stages) {
    // With the game's own seed and options, so that every shard has one schema.
    const StartSettings there{.stage = stage.name, .asset_folder = start.asset_folder};
    // A later stage may not start without what an earlier one carries into it.
    Result<RunningGame> running = RunningGame::start(game, there);
    if (!running) running = RunningGame::start_empty(game, there, 0);
    ORRERY_TRY(running);
    catalog.survey(*running);
    const Identity identity = Identity::of(*running);
    catalog.build = {identity.engine, identity.game, catalog.build.schema * 31 + identity.schema};
  }
  ORRERY_TRY_ASSIGN(catalog.build.assets, digest_of_assets(start.asset_folder));
  catalog.build.tick_rate = game.settings.tick_rate;
  catalog.components[type_of<PlayerKey>().name] = &type_of<PlayerKey>();
  for (const Type* type : settings.components) catalog.components[type->name] = type;
  for (const Type* type : settings.resources) catalog.resources[type->name] = type;
  ORRERY_TRY(catalog.describe());
  return catalog;
}

Result<Value> Catalog::value_of(const SignedCommand& command) const {
  const auto found = commands.find(command.type);
  if (found == commands.end()) {
    std::vector<std::string> known;
    known.reserve(commands.size());
    for (const auto& [name, type] : commands) known.push_back(name);
    return Error{ErrorCode::not_found, unknown_name("command", command.type, known)};
  }
  Value value(*found->second);
  if (command.format == BodyFormat::protobuf) {
    ORRERY_TRY(protobuf.decode(command.body, value.ref()));
    return value;
  }
  ORRERY_TRY_ASSIGN(const Node fields, parse_json(command.body.empty() ? "{}" : command.body));
  if (fields.kind != Node::Kind::map && value.type().kind == TypeKind::structure)
    return Error{ErrorCode::malformed, "the body is an object of the command's fields."};
  // Only the stage knows an entity's name, or the fields of a Spawn.
  const auto by_name = [](const Node& node, ValueRef field) -> std::optional<Result<>> {
    if (node.kind != Node::Kind::scalar || field.as<Entity>() == nullptr) return {};
    return Result<>();
  };
  if (found->second != &type_of<Spawn>()) ORRERY_TRY(read_value(fields, value.ref(), {by_name}));
  return value;
}

Result<> Catalog::check(const SignedCommand& command) const {
  ORRERY_TRY_ASSIGN(const Value value, value_of(command));
  if (has_only_finite_numbers(value.view())) return {};
  return Error{ErrorCode::malformed, "a number is infinite, or is not a number."};
}

Result<EncodedCommand> Catalog::read(const SignedCommand& command) const {
  if (command.format == BodyFormat::json && commands.contains(command.type))
    return EncodedCommand{command.type, command.body.empty() ? "{}" : command.body};
  ORRERY_TRY_ASSIGN(const Value value, value_of(command));
  return EncodedCommand{command.type, to_json(value.view())};
}

}  // namespace orrery::server
