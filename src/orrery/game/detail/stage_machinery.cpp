#include <orrery/game/detail/stage_machinery.hpp>

#include <orrery/assets/store.hpp>
#include <orrery/game/spawn_command.hpp>
#include <orrery/input/labels.hpp>
#include <orrery/input/recorded_events.hpp>

namespace orrery::detail {

void StageMachinery::provide(Schedule& to, CommandTypes& known) {
  to.provide(*assets_);
  to.provide(request);
  to.provide(sketchbook);
  to.provide(stage.controls);
  to.provide(known);
  to.provide(mistakes);
  to.provide(kinds);
  to.provide(book);
  to.provide(plugins_.providers());
  to.keep_knobs(book.knobs);
}

void StageMachinery::define_players() {
  for (const PlayerSettings& player : stage.players.all) {
    SourceName name(player.name, Place{"in `players`"});
    name.code = ErrorCode::fault;
    mistakes.define(Noun::player, name);
    if (!player.side.empty()) mistakes.allow(Noun::side, player.side);
  }
  for (const Binding& binding : stage.controls.all) {
    const bool unlisted = stage.players.all.empty() && binding.player >= 0;
    if (unlisted || binding.player == each_player || stage.players.has(binding.player)) continue;
    const std::string known =
        stage.players.all.empty()
            ? "players are numbered from 0"
            : fmt::format("`players` lists only 0 to {}", stage.players.all.size() - 1);
    mistakes.add(
        {ErrorCode::fault, fmt::format("in `controls`: \"{}\" is bound for player {}, but {}.",
                                       binding.action.empty() ? label_of(binding) : binding.action,
                                       binding.player, known)});
  }
}

// Notes what follows from the systems' parameters.
void StageMachinery::survey() {
  World prepared(world_->snapshot());
  schedule.prepare(prepared);
  for (const ValueView& resource : prepared.resources()) {
    starting_resources.push_back(resource.type().name);
  }
  for (const SystemFacts* system : schedule.systems()) {
    for (const Claim& claim : system->access.claims()) {
      if (claim.type == &type_of<EventList<KeyEvent>>()) commands.add_event<KeyEvent>();
      if (claim.type == &type_of<EventList<PointerEvent>>()) commands.add_event<PointerEvent>();
    }
  }
}

void StageMachinery::install() {
  provide(schedule, commands);
  define_players();
  if (stage.plugins) stage.plugins(plugins_);
  plugins_.close();
  for (const auto& define : stage.rules) define(rules_);
  book.close();
  kinds.define(stage.kinds);
  plugins_.schedule(stage.systems, schedule);
  book.schedule(schedule, !stage.rules.empty(), !stage.kinds.empty());
  if (!stage.kinds.empty()) take_spawn_commands(kinds, schedule, commands);
  survey();
  check_sentences();
}

void StageMachinery::check_sentences() {
  CommandTypes unheard;
  Schedule scratch;
  provide(scratch, unheard);
  if (!stage.rules.empty()) {  // they may send messages
    for (const System& system : stage.spawn) scratch.add(system);
    for (const System& system : stage.loaded) scratch.add(system);
  }
  book.check(schedule, scratch);
  book.looks_ahead = stage.rules.empty();  // only rules wait for the names that `spawn` gives
  for (const Binding& binding : stage.controls.all) {
    if (!binding.action.empty()) {
      mistakes.allow(Noun::action, binding.action);
      continue;
    }
    if (binding.command.local()) continue;  // the scenes check theirs
    if (const Result<Value> decoded = commands.decode(binding.command); !decoded) {
      mistakes.add({ErrorCode::fault, "in `controls`: " + decoded.error().message});
    }
  }
  book.looks_ahead = false;
}

Result<> StageMachinery::spawn(ScheduleObserver* observer) {
  kinds.gathering = true;
  book.add_hosts();
  Result<> ran = run_section(stage.spawn, "spawn", observer);
  if (ran) ran = begin_rules(false, observer);
  if (!ran) {
    mistakes.add(ran.error());
    mistakes.pardon_missing_entities();
  }
  kinds.gathering = false;
  return mistakes.outcome();
}

Result<> StageMachinery::take_up(ScheduleObserver* observer) {
  book.add_hosts();
  return begin_rules(true, observer);
}

Result<> StageMachinery::resume(ScheduleObserver* observer) {
  ORRERY_TRY(take_up(observer));
  return run_section(stage.loaded, "loaded", observer);
}

Result<> StageMachinery::begin_rules(bool resumed, ScheduleObserver* observer) {
  if (!plugins_.entry_systems().empty()) {
    ORRERY_TRY(run_section(plugins_.entry_systems(), "plugin's entry", observer));
  }
  CommandTypes unheard;
  Schedule once;
  provide(once, unheard);
  once.observe(observer);
  return book.begin(once, resumed);
}

Result<> StageMachinery::run_section(const std::vector<System>& systems, std::string_view name,
                                     ScheduleObserver* observer) {
  // No command reaches a section, so those that it takes do not become the stage's.
  CommandTypes unheard;
  Schedule once;
  provide(once, unheard);
  once.observe(observer);
  for (const System& system : systems) once.add(system);
  Result<> outcome = once.run_once(*world_);
  if (std::exchange(request, {}).name && outcome) {
    return Error{ErrorCode::fault,
                 fmt::format("a {} function cannot enter a stage. Do that in a system.", name)};
  }
  if (outcome) schedule.prepare(*world_);
  return outcome;
}

std::vector<const Type*> StageMachinery::types_in_use() {
  CommandTypes unheard;
  Schedule sections;
  provide(sections, unheard);
  for (const System& system : stage.spawn) sections.add(system);
  for (const System& system : stage.loaded) sections.add(system);
  for (const System& system : plugins_.entry_systems()) sections.add(system);
  std::vector<const Type*> types;
  for (Schedule* one : {&schedule, &sections}) {
    for (const SystemFacts* system : one->systems()) {
      for (const Claim& claim : system->access.claims()) {
        if (claim.type != nullptr) types.push_back(claim.type);
      }
    }
  }
  kinds.list_types(types);
  return types;
}

}  // namespace orrery::detail
