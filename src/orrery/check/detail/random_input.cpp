#include <orrery/check/detail/random_input.hpp>

#include <algorithm>

#include <orrery/codec/json.hpp>
#include <orrery/game/stand_ins.hpp>

namespace orrery {
namespace {

bool has_analog_control(const Binding& binding) {
  return std::ranges::any_of(binding.controls, [](const Control& control) {
    const Pad* pad = std::get_if<Pad>(&control);
    return pad != nullptr && *pad >= Pad::left_trigger;
  });
}

}  // namespace

void RandomInput::give(EncodedCommand command, int player, const RunningGame& game, Input& input) {
  command.player = player;
  Pointing pointing;
  if (has_stand_ins(command)) {
    pointing.selected.resize(random_.below(4));
    for (Entity& entity : pointing.selected) entity = any_entity(game.world());
    pointing.hovered = any_entity(game.world());
    fill(ValueRef::of(pointing.cursor.emplace()), game, 0);
  }
  for (EncodedCommand& one : filled_in(command, pointing)) {
    if (one == command || game.check(one)) input.commands.push_back(std::move(one));
  }
}

Input RandomInput::next(const RunningGame& game) {
  constexpr float press = 0.08F;
  constexpr float release = 0.12F;
  constexpr float invent = 0.2F;
  Input input;
  const Bindings& controls = game.stage().controls;
  int last_player = std::max(static_cast<int>(game.stage().players.all.size()) - 1, 0);
  for (const Binding& binding : controls.all) last_player = std::max(last_player, binding.player);
  for (const Binding& binding : controls.all) {
    if (binding.command.local()) continue;
    for (int player = 0; player <= last_player; ++player) {
      const bool of_all = binding.player == each_player || binding.action == online_action;
      if (binding.player != player && !of_all) continue;
      if (binding.action.empty()) {
        if (random_.chance(press / 4)) give(binding.command, player, game, input);
        continue;
      }
      const bool was_held = std::ranges::any_of(held_, [&](const HeldAction& held) {
        return held.player == player && held.action == binding.action;
      });
      if (!random_.chance(was_held ? 1 - release : press)) continue;
      input.held.push_back({binding.action, player});
      if (has_analog_control(binding) && random_.chance(0.5F)) {
        input.held.back().amount = random_.integer(1, full_amount);
      }
    }
  }
  held_ = input.held;

  const std::vector<const Type*> types = game.command_types();
  while (!types.empty() && random_.chance(invent)) {
    Value value(*types[random_.below(types.size())]);
    fill(value.ref(), game, 0);
    // A command that names what there is not would be refused, and with it the whole tick.
    if (!game.check({value.type().name, to_json(value.view())})) continue;
    input.commands.push_back(
        {value.type().name, to_json(value.view()), random_.integer(0, last_player)});
  }
  return input;
}

Entity RandomInput::any_entity(const World& world) {
  if (world.size() == 0 || random_.chance(0.1F)) return {};
  auto row = static_cast<std::uint32_t>(random_.below(world.size()));
  for (const detail::Table* table : world.storage().tables()) {
    if (row >= table->size()) {
      row -= table->size();
      continue;
    }
    Entity entity = table->entities.read<Entity>(row);
    if (random_.chance(0.1F)) ++entity.generation;  // as a handle is whose entity has just died
    return entity;
  }
  return {};
}

void RandomInput::fill(ValueRef value, const RunningGame& game, int depth) {
  const Type& type = value.type();
  const Space* space = game.world().resource<Space>();
  if (value.as<Entity>() != nullptr) {
    *const_cast<Entity*>(value.as<Entity>()) = any_entity(game.world());
  } else if (value.as<Vec2>() != nullptr && space != nullptr && space->size.x > 0 &&
             random_.chance(0.8F)) {
    *const_cast<Vec2*>(value.as<Vec2>()) = random_.within(space->bounds());
  } else if (type.kind == TypeKind::boolean) {
    value.set_integer(random_.integer(0, 1));
  } else if (type.kind == TypeKind::real) {
    value.set_real(random_.chance(0.2F) ? static_cast<float>(random_.integer(-1, 1))
                                        : random_.between(-10, 10));
  } else if (type.kind < TypeKind::real) {
    value.set_integer(random_.integer(type.is_signed ? -3 : 0, 12));
  } else if (type.kind == TypeKind::enumeration) {
    const std::vector<Enumerator>& all = type.enumerators;
    if (!all.empty()) value.set_integer(all[random_.below(all.size())].value);
  } else if (type.kind <= TypeKind::string) {
    const std::vector<Stage>& stages = game.game().stages;
    const std::string text = random_.chance(0.2F) ? "" : stages[random_.below(stages.size())].name;
    if (type.kind == TypeKind::name) value.set_integer(static_cast<std::int64_t>(Name(text).id()));
    if (type.kind == TypeKind::string) value.set_string(text);
  } else {
    fill_parts(value, game, depth + 1);
  }
}

bool RandomInput::fill_name(ValueRef value, std::string_view field, const RunningGame& game) {
  if (value.type().kind != TypeKind::string) return false;
  std::vector<std::string> names;
  bool is_noun = false;
  for (const Enumerator& one : type_of<Noun>().enumerators) {
    const auto noun = static_cast<Noun>(one.value);
    if (field != (noun == Noun::entity || noun == Noun::command ? "name" : one.name)) continue;
    std::ranges::copy(game.names(noun), std::back_inserter(names));
    is_noun = field != "name";
  }
  if (names.empty()) return is_noun;
  if (random_.chance(0.8F)) value.set_string(names[random_.below(names.size())]);
  return true;
}

void RandomInput::fill_parts(ValueRef value, const RunningGame& game, int depth) {
  constexpr int deepest = 6;
  const Type& type = value.type();
  const std::size_t count = depth < deepest ? random_.below(4) : 0;
  if (type.kind == TypeKind::map) {
    for (std::size_t i = 0; i < count; ++i) {
      Value key(type.key());
      fill(key.ref(), game, depth);
      fill(value.entry(key.view()), game, depth);
    }
    return;
  }
  if (type.kind == TypeKind::list) value.resize(count);
  if (type.kind == TypeKind::optional) value.resize(count % 2);
  if (type.kind == TypeKind::variant) value.choose(random_.below(type.fields.size()));
  for (std::size_t i = 0; i < value.size(); ++i) {
    const bool field = type.kind == TypeKind::structure;
    if (field && !random_.chance(0.8F)) continue;
    if (!field || !fill_name(value.part(i), type.fields[i].name, game))
      fill(value.part(i), game, depth);
  }
}

}  // namespace orrery
