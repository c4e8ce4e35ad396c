#include <orrery/game/detail/authority.hpp>

#include <algorithm>

#include <orrery/contracts/side.hpp>
#include <orrery/game/stand_ins.hpp>

namespace orrery::detail {
namespace {

std::vector<Entity> subjects_in(ValueView command) {
  std::vector<Entity> subjects;
  const Type& type = command.type();
  for (std::size_t i = 0; type.kind == TypeKind::structure && i < type.fields.size(); ++i) {
    if (type.fields[i].name != "entity" && type.fields[i].name != "units") continue;
    if (const auto* one = command[i].as<Entity>()) subjects.push_back(*one);
    if (const auto* many = command[i].as<std::vector<Entity>>())
      subjects.insert(subjects.end(), many->begin(), many->end());
  }
  return subjects;
}

bool is_offered(const EncodedCommand& command, const Bindings& controls) {
  return std::ranges::any_of(controls.all, [&](const Binding& binding) {
    return binding.command.type == command.type &&
           (binding.command.json == command.json || has_stand_ins(binding.command));
  });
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
  const bool opened = std::ranges::count(settings.open_commands, &type) > 0 ||
                      is_offered(command, machinery.stage.controls);
  if (!opened && !machinery.commands.is_for_players(type)) {
    return Error{ErrorCode::unsupported,
                 fmt::format("players cannot give {} online. To allow it, bind it in `controls`, "
                             "or list it in the game's `online.open_commands`.",
                             type.name)};
  }
  // The game's own commands may be about a thing of nobody's, such as a door.
  const bool takes_the_unowned = opened || !type.name.starts_with("orrery.");
  const Players& players = Players::of(world);
  for (const Entity subject : subjects_in(value.view())) {
    if (!world.alive(subject) || players.owns(command.player, world, subject)) continue;
    if (takes_the_unowned && !is_anybodys(players, world, subject)) continue;
    return Error{ErrorCode::unsupported,
                 fmt::format("entity {} is not player {}'s. The command {} is refused.",
                             subject.index, command.player, type.name)};
  }
  given = std::move(with_its_own);
  return {};
}

}  // namespace orrery::detail
