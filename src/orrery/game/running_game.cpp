#include <orrery/game/running_game.hpp>

#include <algorithm>

#include <orrery/assets/store.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/ecs/detail/holder.hpp>
#include <orrery/ecs/detail/shedding.hpp>
#include <orrery/game/cue.hpp>
#include <orrery/game/detail/authority.hpp>
#include <orrery/game/detail/served_tick.hpp>
#include <orrery/game/detail/stage_machinery.hpp>
#include <orrery/game/edit.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/input/actions.hpp>

namespace orrery {

namespace {

Result<> check_definition(const Game& game) {
  const std::uint32_t rate = game.settings.tick_rate;
  if (rate < 1 || rate > 10'000) {
    return Error{ErrorCode::fault, fmt::format("tick_rate is {}; give 1 to 10,000.", rate)};
  }
  for (const Stage& stage : game.stages) {
    if (std::ranges::count(game.stages, stage.name, &Stage::name) > 1) {
      return Error{ErrorCode::fault,
                   fmt::format("two stages are named \"{}\". Rename one.", stage.name)};
    }
  }
  return game.migrations.check();
}

/// Says where a fault of the game's own code happened.
Result<> blame(Result<> outcome, const Stage& stage, Tick tick) {
  if (outcome) return outcome;
  const Error& error = outcome.error();
  return Error{error.code,
               fmt::format("in the stage \"{}\" at tick {}: {}", stage.name, tick, error.message),
               error.place};
}

/// An error about a file, as a stage is set up, is the player's to mend, and stays as it is.
Result<> blame_set_up(Result<> outcome, const Stage& stage, Tick tick) {
  return outcome || !outcome.error().place.file.empty() ? outcome : blame(outcome, stage, tick);
}

bool is_edit(const EncodedCommand& command) { return command.type == type_of<EditValue>().name; }

Result<EditValue> edit_in(const EncodedCommand& command) {
  EditValue edit;
  ORRERY_TRY(read_json(command.json, ValueRef::of(edit)));
  return edit;
}

}  // namespace

struct RunningGame::Inside {
  Inside(Game definition, StartSettings how) : game(std::move(definition)), start(std::move(how)) {}

  static Result<std::unique_ptr<Inside>> make(Game game, StartSettings start) {
    ORRERY_TRY(check_definition(game));
    if (start.stage.empty()) start.stage = game.stages.front().name;
    if (!start.options) start.options = game.options;
    if (!start.assets) start.assets = std::make_shared<Assets>(start.asset_folder);
    if (start.options && (!game.options || &start.options->type() != &game.options->type())) {
      return Error{ErrorCode::fault, fmt::format("{} is not this game's type of options.",
                                                 start.options->type().name)};
    }
    return std::make_unique<Inside>(std::move(game), std::move(start));
  }

  Result<const Stage*> find_stage(const std::string& name) const {
    const auto found = std::ranges::find(game.stages, name, &Stage::name);
    if (found != game.stages.end()) return &*found;
    std::vector<std::string> names;
    names.reserve(game.stages.size());
    for (const Stage& stage : game.stages) names.push_back(stage.name);
    return Error{ErrorCode::not_found, unknown_name("stage", name, names)};
  }

  /// Empties the World and installs the stage's plugins in it.
  void install(const Stage& stage) {
    const StandardFloats floats;
    world.restore({});
    world.set_resource(Time{tick, game.settings.tick_rate});
    world.set_resource(StageEntry{tick});
    world.set_resource(Seed{start.seed});
    const std::string first_name =
        game.migrations.first_name(Migrations::Renamed::stage, stage.name);
    world.set_resource(hash_random(start.seed, hash_text(first_name), tick));
    world.set_resource(stage.space);
    if (!stage.players.all.empty()) world.set_resource(stage.players);
    if (start.options) world.set_resource_value(start.options->view());

    auto built = std::make_unique<detail::StageMachinery>(stage, world, *start.assets);
    built->commands.add<EnterStage>();
    built->commands.check_with<EnterStage>([this](const EnterStage& asked) -> Result<> {
      ORRERY_TRY(find_stage(asked.stage));
      return {};
    });
    built->install();
    built->schedule.observe(observer);
    machinery = std::move(built);
    built_at = tick;
  }

  /// For a World that will come from elsewhere.
  Result<> build(const Stage& stage) {
    install(stage);
    machinery->mistakes.pardon_missing_entities();
    return machinery->mistakes.outcome();
  }

  Result<> enter(const Stage& stage, const std::vector<Value>& carried) {
    const ProfileZone zone("enter stage");
    install(stage);
    for (const Value& value : carried) world.set_resource_value(value.view());
    return machinery->spawn(observer);
  }

  /// Edits and a server's part are no commands of the stage's, so that no list offers them.
  Result<> deliver(std::span<const EncodedCommand> given) {
    if (!given.empty() && given.front().type == type_of<detail::ServedTick>().name) {
      detail::ServedTick served;
      ORRERY_TRY(read_json(given.front().json, ValueRef::of(served)));
      ORRERY_TRY(served.apply(world, [&] { return machinery->types_in_use(); }));
      given = given.subspan(1);
    }
    if (std::ranges::none_of(given, is_edit)) return machinery->commands.deliver(given, world);
    std::vector<EncodedCommand> others(given.begin(), given.end());
    std::erase_if(others, is_edit);
    std::vector<EditValue> edits;
    for (const EncodedCommand& one : given) {
      if (!is_edit(one)) continue;
      ORRERY_TRY_ASSIGN(edits.emplace_back(), edit_in(one));
    }
    ORRERY_TRY(machinery->commands.deliver(others, world));
    for (const EditValue& edit : edits) {
      if (const Result<Value> value = edited(world, edit))
        detail::set_held_value(world, edit.field.entity, value->view());
    }
    return {};
  }

  Result<> run_systems(const Input& input) {
    const Stage& stage = machinery->stage;
    ORRERY_TRY(blame(deliver(input.commands), stage, tick));
    update_actions(world, stage.controls, input);
    // The input's are set aside as the tick begins, and those of its systems come after.
    const std::optional<std::string> by_input = commanded_stage();
    ORRERY_TRY(blame(machinery->schedule.run(world), stage, tick));
    if (!machinery->request.name) machinery->request.name = by_input ? by_input : commanded_stage();
    return {};
  }

  [[nodiscard]] std::optional<std::string> commanded_stage() const {
    const auto given = world.events<Command<EnterStage>>();
    return given.empty() ? std::nullopt : std::optional(given.front().value.stage);
  }

  Result<> step(const Input& input) {
    const Stage& stage = machinery->stage;
    cues.clear();
    machinery->sketchbook.marks.clear();
    machinery->sketchbook.open = keeps_sketches;
    // Those of the spawn section count as the first tick's.
    if (tick == built_at) detail::collect_cues(world, tick, cues);
    const Result<> outcome = run_systems(input);
    const detail::StageRequest asked = std::exchange(machinery->request, {});
    ORRERY_TRY(outcome);
    detail::collect_cues(world, tick, cues);
    world.set_resource(Time{++tick, game.settings.tick_rate});
    if (!asked.name) return {};

    const Result<const Stage*> next = find_stage(*asked.name);
    if (!next) return blame(Error{ErrorCode::fault, next.error().message}, stage, tick - 1);
    // Held actions cross over, or a key that left one stage would count as a press in the next.
    std::vector<Value> carried = asked.carried;
    if (const auto* states = world.resource<ActionStates>()) {
      carried.emplace_back(ValueView::of(*states));
    }
    if (const auto* serving = world.resource<Serving>())
      carried.emplace_back(ValueView::of(*serving));
    return blame_set_up(enter(**next, carried), **next, tick);
  }

  const Game game;
  StartSettings start;
  World world;
  Tick tick = 0;
  std::unique_ptr<detail::StageMachinery> machinery;
  Tick built_at = 0;  ///< the tick of the entry that the machinery is for
  std::vector<GivenCue> cues;
  ScheduleObserver* observer = nullptr;
  std::uint64_t loads = 0;
  bool keeps_sketches = false;
};

std::uint64_t fingerprint_of(std::string_view stage, const World& world) {
  const std::array parts{hash_text(stage), world.fingerprint()};
  return hash_bytes(std::as_bytes(std::span(parts)));
}

RunningGame::RunningGame(std::unique_ptr<Inside> inside) : inside_(std::move(inside)) {}
RunningGame::RunningGame(RunningGame&&) noexcept = default;
RunningGame& RunningGame::operator=(RunningGame&&) noexcept = default;
RunningGame::~RunningGame() = default;

Result<RunningGame> RunningGame::start(Game game, StartSettings start, ScheduleObserver* observer) {
  ORRERY_TRY_ASSIGN(auto inside, Inside::make(std::move(game), std::move(start)));
  inside->observer = observer;
  ORRERY_TRY_ASSIGN(const Stage* first, inside->find_stage(inside->start.stage));
  ORRERY_TRY(blame_set_up(inside->enter(*first, {}), *first, 0));
  return RunningGame(std::move(inside));
}

Result<RunningGame> RunningGame::start_empty(Game game, StartSettings start, Tick entered) {
  ORRERY_TRY_ASSIGN(auto inside, Inside::make(std::move(game), std::move(start)));
  ORRERY_TRY_ASSIGN(const Stage* stage, inside->find_stage(inside->start.stage));
  inside->tick = entered;
  ORRERY_TRY(blame_set_up(inside->build(*stage), *stage, entered));
  inside->machinery->schedule.prepare(inside->world);
  return RunningGame(std::move(inside));
}

Result<RunningGame> RunningGame::copy() const {
  StartSettings start = beginning();
  start.stage = stage().name;
  ORRERY_TRY_ASSIGN(RunningGame twin, start_empty(game(), std::move(start), entered()));
  twin.inside_->start.stage = beginning().stage;
  ORRERY_TRY(twin.restore(state()));
  return twin;
}

Result<RuleTrace> RunningGame::explain(Entity entity, const Input& input) const {
  ORRERY_TRY_ASSIGN(RunningGame twin, copy());
  RuleTrace trace{entity, tick()};
  detail::rules::Book& book = twin.inside_->machinery->book;
  book.begin_trace(trace);
  ORRERY_TRY(twin.inside_->run_systems(input));
  book.end_trace();
  return trace;
}

Result<> RunningGame::become(const RunningGame& other) {
  ORRERY_TRY_ASSIGN(const Stage* stage, inside_->find_stage(other.stage().name));
  StartSettings& start = inside_->start;
  start = {other.beginning().seed, stage->name, other.beginning().options, start.asset_folder,
           start.assets};
  inside_->tick = other.entered();
  ORRERY_TRY(inside_->build(*stage));
  ++inside_->loads;
  return restore(other.state());
}

Result<> RunningGame::run_loaded_section() {
  return blame_set_up(inside_->machinery->resume(inside_->observer), stage(), tick());
}

Result<> RunningGame::take_up_world() {
  return blame_set_up(inside_->machinery->take_up(inside_->observer), stage(), tick());
}

void RunningGame::keep_sketches(bool kept) { inside_->keeps_sketches = kept; }

const std::vector<SketchMark>* RunningGame::sketches() const {
  const detail::Sketchbook& book = inside_->machinery->sketchbook;
  return book.open ? &book.marks : nullptr;
}

void RunningGame::pass_over_init(World& world) const {
  inside_->machinery->schedule.pass_over_init(world);
}

bool RunningGame::is_whole(const World& world, Tick tick, Tick entered) {
  const auto* time = world.resource<Time>();
  const auto* entry = world.resource<StageEntry>();
  return time != nullptr && time->tick == tick && time->rate != 0 && entry != nullptr &&
         entry->tick == entered && entered <= tick;
}

std::vector<const Type*> RunningGame::types_in_use() const {
  return inside_->machinery->types_in_use();
}

void RunningGame::observe(ScheduleObserver* observer) {
  inside_->observer = observer;
  inside_->machinery->schedule.observe(observer);
}

Result<> RunningGame::step(const Input& input) {
  const ProfileZone zone("tick");
  if (inside_->tick % 256 == 255) detail::shed_empty_tables(inside_->world.storage());
  return inside_->step(input);
}

Result<> RunningGame::run(Tick ticks, Input input) {
  for (Tick i = 0; i < ticks; ++i) {
    ORRERY_TRY(step(input));
    if (i == 0) input = input.held_on();
  }
  return {};
}

GameState RunningGame::state() const { return {tick(), stage().name, world().snapshot()}; }

Result<> RunningGame::restore(const GameState& state) {
  ORRERY_TRY_ASSIGN(const Stage* wanted, inside_->find_stage(state.stage));
  inside_->world.restore(state.world);
  // Plugins may have read the World as they were installed, so they get the one they had then.
  if (wanted != &stage() || entered() != inside_->built_at) {
    inside_->tick = entered();
    ORRERY_TRY(inside_->build(*wanted));
    inside_->world.restore(state.world);
  }
  inside_->tick = state.tick;
  inside_->machinery->sketchbook.open = false;
  return {};
}

std::uint64_t RunningGame::fingerprint() const { return fingerprint_of(stage().name, world()); }
std::span<const GivenCue> RunningGame::cues() const { return inside_->cues; }

Tick RunningGame::tick() const { return inside_->tick; }
World& RunningGame::world() { return inside_->world; }
const World& RunningGame::world() const { return inside_->world; }
const Stage& RunningGame::stage() const { return inside_->machinery->stage; }
Tick RunningGame::entered() const { return world().resource<StageEntry>()->tick; }
const Game& RunningGame::game() const { return inside_->game; }
const StartSettings& RunningGame::beginning() const { return inside_->start; }
Assets& RunningGame::assets() const { return *inside_->start.assets; }
std::uint64_t RunningGame::loads() const { return inside_->loads; }
std::vector<const Type*> RunningGame::command_types() const {
  return inside_->machinery->commands.types();
}
std::vector<const SystemFacts*> RunningGame::systems() const {
  return inside_->machinery->schedule.systems();
}
const std::vector<std::string>& RunningGame::starting_resources() const {
  return inside_->machinery->starting_resources;
}
std::vector<std::string> RunningGame::names(Noun noun) const {
  return inside_->machinery->mistakes.names(noun);
}

void RunningGame::drop_caches() {
  inside_->machinery->schedule.drop_caches();
  inside_->machinery->book.knobs.forget();
}

Result<> RunningGame::check_ahead(const EncodedCommand& encoded) const {
  if (is_edit(encoded)) {
    ORRERY_TRY(edit_in(encoded));
    return {};
  }
  inside_->machinery->book.looks_ahead = true;
  const Result<Value> decoded = inside_->machinery->commands.decode(encoded);
  inside_->machinery->book.looks_ahead = false;
  return decoded ? Result<>() : decoded.error();
}

void RunningGame::admit(Input& input,
                        FunctionRef<void(const EncodedCommand&, const Error&)> refuse) const {
  std::erase_if(input.held,
                [&](const HeldAction& held) { return !stage().controls.has_action(held.action); });
  CommandTypes::GivenNames given;
  for (EncodedCommand& one : std::exchange(input.commands, {})) {
    const Result<> allowed =
        is_edit(one) ? Result<>(Error{ErrorCode::unsupported, "values cannot be edited online."})
                     : detail::check_authority(one, *inside_->machinery, world(),
                                               game().settings.online, given);
    if (allowed) {
      input.commands.push_back(std::move(one));
    } else {
      refuse(one, allowed.error());
    }
  }
}

std::vector<Result<>> RunningGame::screen(std::span<const EncodedCommand> commands,
                                          std::span<const PlayerKey> senders) const {
  const detail::StageMachinery& machinery = *inside_->machinery;
  std::vector<Result<>> verdicts;
  CommandTypes::GivenNames given;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (senders[i]) {
      verdicts.push_back(detail::check_authority(commands[i], machinery, world(),
                                                 game().settings.online, given, &senders[i]));
    } else {
      const Result<Value> decoded = machinery.commands.decode(commands[i], given);
      verdicts.push_back(decoded ? Result<>() : decoded.error());
    }
  }
  return verdicts;
}

std::vector<const Type*> RunningGame::served_command_types() const {
  std::vector<const Type*> types = command_types();
  std::erase_if(types, [&](const Type* type) {
    const auto gives_it = [&](const Binding& one) { return one.command.type == type->name; };
    return !detail::is_open(*type, *inside_->machinery, game().settings.online, true) &&
           (type == &type_of<EnterStage>() || std::ranges::none_of(stage().controls.all, gives_it));
  });
  return types;
}

Result<> RunningGame::check(const EncodedCommand& encoded) const {
  if (!is_edit(encoded)) return inside_->machinery->commands.check_next(encoded);
  ORRERY_TRY_ASSIGN(const EditValue edit, edit_in(encoded));
  ORRERY_TRY(edited(world(), edit));
  return {};
}

}  // namespace orrery
