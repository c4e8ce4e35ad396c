#include <orrery/game/detail/authority.hpp>

#include <algorithm>

#include <orrery/codec/compare.hpp>
#include <orrery/contracts/side.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/game/served.hpp>
#include <orrery/game/stand_ins.hpp>

namespace orrery::detail {
namespace {

void add_entities(ValueView value, std::vector<Entity>& entities) {
  const TypeKind kind = value.type().kind;
  if (const auto* one = value.as<Entity>()) entities.push_back(*one);
  if (kind != TypeKind::list && kind != TypeKind::array && kind != TypeKind::optional) return;
  for (std::size_t i = 0; i < value.size(); ++i) add_entities(value[i], entities);
}

std::vector<Entity> subjects_in(ValueView command) {
  std::vector<Entity> subjects;
  const Type& type = command.type();
  for (std::size_t i = 0; type.kind == TypeKind::structure && i < type.fields.size(); ++i) {
    if (type.fields[i].name == "entity" || type.fields[i].name == "units")
      add_entities(command[i], subjects);
  }
  return subjects;
}

/// The name of a field with entities, if no field says which of them must be the sender's.
std::optional<std::string_view> unclear_subject(ValueView command) {
  std::optional<std::string_view> unclear;
  const Type& type = command.type();
  for (std::size_t i = 0; type.kind == TypeKind::structure && i < type.fields.size(); ++i) {
    const std::string_view name = type.fields[i].name;
    if (name == "entity" || name == "units") return std::nullopt;
    std::vector<Entity> named;
    add_entities(command[i], named);
    if (!named.empty() && name != "target" && name != "other") unclear = name;
  }
  return unclear;
}

/// What stands in a command where its binding has stand-ins.
struct Filling {
  std::vector<Entity> selected;
  std::vector<Entity> hovered;
};

bool is_filled_from(ValueView bound, ValueView given, Filling& filling) {
  const auto* one = bound.as<Entity>();
  const auto* many = bound.as<std::vector<Entity>>();
  if ((one != nullptr && *one == the_selected) ||
      (many != nullptr && *many == std::vector{the_selected})) {
    add_entities(given, filling.selected);
    return true;
  }
  if (one != nullptr && *one == the_hovered) {
    add_entities(given, filling.hovered);
    return true;
  }
  switch (bound.type().kind) {
    case TypeKind::real:
      return bound.real() == the_cursor.x || bound.real() == the_cursor.y ||
             bound.real() == given.real();
    case TypeKind::variant:
      if (bound.alternative() != given.alternative()) return false;
      [[fallthrough]];
    case TypeKind::structure:
    case TypeKind::array:
    case TypeKind::list:
    case TypeKind::optional:
      if (bound.size() != given.size()) return false;
      for (std::size_t i = 0; i < bound.size(); ++i) {
        if (!is_filled_from(bound[i], given[i], filling)) return false;
      }
      return true;
    default: return differences(bound, given).empty();
  }
}

/// Empty unless one of the stage's bindings gives that command.
std::optional<Filling> as_bound(ValueView command, const Bindings& controls) {
  for (const Binding& binding : controls.all) {
    if (binding.command.type != command.type().name) continue;
    Value bound(command.type());
    Filling filling;
    if (read_json(binding.command.json, bound.ref()) &&
        is_filled_from(bound.view(), command, filling)) {
      return filling;
    }
  }
  return std::nullopt;
}

bool is_anybodys(const Players& players, const World& world, Entity entity) {
  if (world.has<PlayerKey>(entity)) return true;
  for (int player = 0; players.has(player); ++player) {
    if (players.owns(player, world, entity)) return true;
  }
  return false;
}

}  // namespace

bool is_open(const Type& type, const StageMachinery& machinery, const OnlineSettings& settings,
             bool on_a_server) {
  if (std::ranges::count(settings.open_commands, &type) > 0) return true;
  if (on_a_server && &type == &type_of<EnterStage>()) return false;
  return machinery.commands.is_for_players(type) &&
         (!type.name.starts_with("orrery.") || settings.usual_commands);
}

Result<> check_authority(const EncodedCommand& command, const StageMachinery& machinery,
                         const World& world, const OnlineSettings& settings,
                         CommandTypes::GivenNames& given, const PlayerKey* sender) {
  CommandTypes::GivenNames with_its_own = given;
  ORRERY_TRY_ASSIGN(const Value value, machinery.commands.decode(command, with_its_own));
  const Type& type = value.type();
  // One player would otherwise end a lasting world for all, by the key that restarts a level.
  const bool may_be_bound = sender == nullptr || &type != &type_of<EnterStage>();
  const std::optional<Filling> bound =
      may_be_bound ? as_bound(value.view(), machinery.stage.controls) : std::nullopt;
  if (!bound && !is_open(type, machinery, settings, sender != nullptr)) {
    return Error{ErrorCode::unsupported,
                 fmt::format("players cannot give {} online. To allow it, {}list it in the game's "
                             "`online.open_commands`.",
                             type.name, may_be_bound ? "bind it in `controls`, or " : "")};
  }
  const bool is_games_own = !type.name.starts_with("orrery.");
  const bool opened = bound || std::ranges::count(settings.open_commands, &type) > 0;
  if (const auto field = unclear_subject(value.view()); field && is_games_own && !opened) {
    return Error{ErrorCode::unsupported,
                 fmt::format("nothing says whose {}.{} must be. Call it `entity` or `units` if the "
                             "sender's, and `target` or `other` if anybody's.",
                             type.name, *field)};
  }
  const Players& players = Players::of(world);
  const auto is_own = [&](Entity entity) {
    if (!world.alive(entity)) return true;
    if (sender == nullptr) return players.owns(command.player, world, entity);
    if (const auto* owner = world.get<PlayerKey>(entity)) return *owner == *sender;
    return !players.all.empty() && players.owns(command.player, world, entity);
  };
  std::vector<Entity> subjects = subjects_in(value.view());
  // What the game itself offers may be about a thing of nobody's, such as a door.
  std::erase_if(subjects, [&](Entity entity) {
    return ((opened || is_games_own) && !is_anybodys(players, world, entity)) ||
           (bound && std::ranges::count(bound->hovered, entity) > 0);
  });
  if (bound) subjects.insert(subjects.end(), bound->selected.begin(), bound->selected.end());
  if (const auto other = std::ranges::find_if_not(subjects, is_own); other != subjects.end()) {
    return Error{ErrorCode::unsupported,
                 fmt::format("entity {} is not player {}'s. The command {} is refused.",
                             other->index, command.player, type.name)};
  }
  given = std::move(with_its_own);
  return {};
}

}  // namespace orrery::detail
