#include <orrery/game/running_game.hpp>

#include <algorithm>

#include <orrery/assets/store.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/game/commands.hpp>
#include <orrery/game/stages.hpp>
#include <orrery/input/actions.hpp>

namespace orrery {

/// A resource.
struct StageEntry {
  Tick tick = 0;
};

/// The code of a stage, made ready to run. It holds no state.
struct StageMachinery {
  StageMachinery(const Stage& definition, World& world) : stage(definition), plugins(world) {}

  const Stage& stage;
  Tick entered = 0;
  Plugins plugins;
  CommandTypes commands;
  Schedule schedule;
};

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
  return {};
}

/// Says where a fault of the game's own code happened. Bad input already names its file.
Result<> blame(Result<> outcome, const Stage& stage, Tick tick) {
  if (outcome || !outcome.error().place.file.empty()) return outcome;
  return Error{outcome.error().code, fmt::format("in the stage \"{}\" at tick {}: {}", stage.name,
                                                 tick, outcome.error().message)};
}

}  // namespace

struct RunningGame::Inside {
  Inside(Game definition, Start how)
      : game(std::move(definition)), start(std::move(how)), assets(start.asset_folder) {}

  Result<const Stage*> find_stage(const std::string& name) const {
    const auto found = std::ranges::find(game.stages, name, &Stage::name);
    if (found != game.stages.end()) return &*found;
    std::vector<std::string> names;
    names.reserve(game.stages.size());
    for (const Stage& stage : game.stages) names.push_back(stage.name);
    return Error{ErrorCode::not_found, unknown_name("stage", name, names)};
  }

  void provide(Schedule& schedule, StageMachinery& built) {
    schedule.provide(assets);
    schedule.provide(request);
    schedule.provide(built.stage.controls);
    schedule.provide(built.commands);
  }

  /// Empties the World and installs the stage's plugins in it.
  Result<> build(const Stage& stage) {
    const StandardFloats floats;
    world.restore({});
    world.set_resource(Time{tick, game.settings.tick_rate});
    world.set_resource(StageEntry{tick});
    world.set_resource(Seed{start.seed});
    world.set_resource(hash_random(start.seed, hash_text(stage.name), tick));
    world.set_resource(stage.space);
    if (start.options) world.set_resource_value(start.options->view());

    auto built = std::make_unique<StageMachinery>(stage, world);
    built->entered = tick;
    provide(built->schedule, *built);
    if (stage.plugins) stage.plugins(built->plugins);
    ORRERY_TRY(built->plugins.schedule(stage.systems, built->schedule));
    for (const Binding& binding : stage.controls.all) {
      if (!binding.action.empty()) continue;
      if (const Result<Value> decoded = built->commands.decode(binding.command); !decoded) {
        return Error{ErrorCode::fault, "in `controls`: " + decoded.error().message};
      }
    }
    machinery = std::move(built);
    return {};
  }

  Result<> enter(const Stage& stage, const std::vector<Value>& carried) {
    const Zone zone("enter stage");
    ORRERY_TRY(build(stage));
    for (const Value& value : carried) world.set_resource_value(value.view());
    Schedule spawning;
    provide(spawning, *machinery);
    for (const System& system : stage.spawn) spawning.add(system);
    ORRERY_TRY(spawning.run_once(world));
    if (std::exchange(request, {}).name) {
      return Error{ErrorCode::fault, "a spawn function cannot enter a stage. Do that in a system."};
    }
    machinery->schedule.prepare(world);
    return {};
  }

  Result<> step(const Input& input) {
    const Stage& stage = machinery->stage;
    ORRERY_TRY(blame(machinery->commands.deliver(input.commands, world), stage, tick));
    update_actions(world, stage.controls, input);
    const Result<> outcome = machinery->schedule.run(world);
    const detail::StageRequest asked = std::exchange(request, {});
    ORRERY_TRY(blame(outcome, stage, tick));
    world.set_resource(Time{++tick, game.settings.tick_rate});
    if (!asked.name) return {};

    const Result<const Stage*> next = find_stage(*asked.name);
    if (!next) return blame(Error{ErrorCode::fault, next.error().message}, stage, tick - 1);
    // Held actions cross over, or a key that left one stage would count as a press in the next.
    std::vector<Value> carried = asked.carried;
    if (const auto* states = world.resource<ActionStates>()) {
      carried.emplace_back(ValueView::of(*states));
    }
    return blame(enter(**next, carried), **next, tick);
  }

  const Game game;
  Start start;
  Assets assets;
  detail::StageRequest request;
  World world;
  Tick tick = 0;
  std::unique_ptr<StageMachinery> machinery;
};

RunningGame::RunningGame(std::unique_ptr<Inside> inside) : inside_(std::move(inside)) {}
RunningGame::RunningGame(RunningGame&&) noexcept = default;
RunningGame& RunningGame::operator=(RunningGame&&) noexcept = default;
RunningGame::~RunningGame() = default;

Result<RunningGame> RunningGame::start(Game game, Start start) {
  ORRERY_TRY(check_definition(game));
  if (start.stage.empty()) start.stage = game.stages.front().name;
  if (!start.options) start.options = game.options;
  if (start.options && (!game.options || &start.options->type() != &game.options->type())) {
    return Error{ErrorCode::fault,
                 fmt::format("{} is not this game's type of options.", start.options->type().name)};
  }
  auto inside = std::make_unique<Inside>(std::move(game), std::move(start));
  ORRERY_TRY_ASSIGN(const Stage* first, inside->find_stage(inside->start.stage));
  ORRERY_TRY(blame(inside->enter(*first, {}), *first, 0));
  return RunningGame(std::move(inside));
}

Result<> RunningGame::step(const Input& input) {
  const Zone zone("tick");
  return inside_->step(input);
}

Result<> RunningGame::run(Tick ticks, Input input) {
  for (Tick i = 0; i < ticks; ++i) {
    ORRERY_TRY(step(input));
    input.commands.clear();
    for (HeldAction& held : input.held) held.again = false;
  }
  return {};
}

GameState RunningGame::state() const { return {tick(), stage().name, world().snapshot()}; }

Result<> RunningGame::restore(const GameState& state) {
  ORRERY_TRY_ASSIGN(const Stage* wanted, inside_->find_stage(state.stage));
  inside_->world.restore(state.world);
  // Plugins may have read the World as they were installed, so they get the one they had then.
  if (wanted != &stage() || entered() != inside_->machinery->entered) {
    inside_->tick = entered();
    ORRERY_TRY(inside_->build(*wanted));
    inside_->world.restore(state.world);
  }
  inside_->tick = state.tick;
  return {};
}

std::uint64_t RunningGame::fingerprint() const {
  const std::array parts{hash_text(stage().name), world().fingerprint()};
  return hash_bytes(std::as_bytes(std::span(parts)));
}

Tick RunningGame::tick() const { return inside_->tick; }
World& RunningGame::world() { return inside_->world; }
const World& RunningGame::world() const { return inside_->world; }
const Stage& RunningGame::stage() const { return inside_->machinery->stage; }
Tick RunningGame::entered() const { return world().resource<StageEntry>()->tick; }
const Game& RunningGame::game() const { return inside_->game; }
Assets& RunningGame::assets() { return inside_->assets; }
void RunningGame::drop_caches() { inside_->machinery->schedule.drop_caches(); }

Result<> RunningGame::check(const EncodedCommand& encoded) const {
  ORRERY_TRY(inside_->machinery->commands.decode(encoded));
  return {};
}

}  // namespace orrery
