#include <orrery/game/detail/authority.hpp>

#include <algorithm>

#include <orrery/codec/compare.hpp>
#include <orrery/contracts/side.hpp>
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
  for (int player = 0; players.has(player); ++player) {
    if (players.owns(player, world, entity)) return true;
  }
  return false;
}

}  // namespace

Result<> check_authority(const EncodedCommand& command, const StageMachinery& machinery,
                         const World& world, const OnlineSettings& settings,
                         CommandTypes::GivenNames& given) {
  CommandTypes::GivenNames with_its_own = given;
  ORRERY_TRY_ASSIGN(const Value value, machinery.commands.decode(command, with_its_own));
  const Type& type = value.type();
  const std::optional<Filling> bound = as_bound(value.view(), machinery.stage.controls);
  const bool is_games_own = !type.name.starts_with("orrery.");
  const bool opened = bound || std::ranges::count(settings.open_commands, &type) > 0;
  if (!opened &&
      !(machinery.commands.is_for_players(type) && (is_games_own || settings.usual_commands))) {
    return Error{ErrorCode::unsupported,
                 fmt::format("players cannot give {} online. To allow it, bind it in `controls`, "
                             "or list it in the game's `online.open_commands`.",
                             type.name)};
  }

  const Players& players = Players::of(world);
  const auto is_own = [&](Entity entity) {
    return !world.alive(entity) || players.owns(command.player, world, entity);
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
