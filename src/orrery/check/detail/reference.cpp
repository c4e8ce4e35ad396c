#include <orrery/check/detail/reference.hpp>

#include <orrery/check/detail/random_input.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/game/stages.hpp>
#include <orrery/saves/recorder.hpp>

namespace orrery::detail {
namespace {

/// Keeps snapshots until they fill their share of memory.
class SnapshotShelf {
 public:
  std::optional<Snapshot> keep(const World& world) {
    constexpr std::size_t room = 256 << 20;
    if (bytes_ > room) return std::nullopt;
    const Snapshot before = std::exchange(latest_, world.snapshot());
    bytes_ += latest_.bytes_beyond(before);
    return latest_;
  }

 private:
  Snapshot latest_;
  std::size_t bytes_ = 0;
};

std::uint64_t hash_of(const StageRequest& request) {
  Random sum = hash_random(request.name ? hash_text(*request.name) : 0);
  for (const Value& value : request.carried) sum = hash_random(sum.state, hash_value(value.view()));
  return sum.state;
}

}  // namespace

std::optional<Difference> first_difference(const GameState& plain, const GameState& other,
                                           std::string_view type) {
  if (plain.stage != other.stage) {
    return Difference{{}, "", "the stage", json_string(plain.stage), json_string(other.stage)};
  }
  for (const std::string_view only : {type, std::string_view()}) {
    const std::vector<Difference> found =
        differences(World(plain.world), World(other.world), {}, only);
    if (!found.empty()) return found.front();
  }
  return std::nullopt;
}

void ImprintTaker::ran(const SystemFacts& system, const World& world) {
  const std::string* name = &*names_->insert(system.name).first;
  if (system.access.exclusive())
    return take_({name, system.place, false, nullptr, world.fingerprint()}, world);
  const Storage& storage = world.storage();
  for (const Claim& claim : system.access.claims()) {
    if (claim.realm == Realm::cache && claim.slot == slot_of<StageRequest>()) {
      take_({name, system.place, false, nullptr, hash_of(system.access.service<StageRequest>())},
            world);
    }
    if (!claim.writes || claim.type == nullptr) continue;
    const Singles* singles = claim.realm == Realm::resource ? &storage.resources
                             : claim.realm == Realm::events ? &storage.events
                                                            : nullptr;
    take_({name, system.place, false, claim.type, storage.fingerprint_of(*claim.type, singles)},
          world);
  }
}

void ImprintTaker::applied(const SystemFacts& system, const World& world) {
  take_({&*names_->insert(system.name).first, system.place, true, nullptr, world.fingerprint()},
        world);
}

Result<RunningGame> Reference::start(ScheduleObserver* observer,
                                     std::optional<std::uint64_t> other_seed) const {
  StartSettings start = settings_->start;
  start.seed = other_seed.value_or(start.seed);
  if (!settings_->from || other_seed) return RunningGame::start(*game_, std::move(start), observer);
  start.stage = settings_->from->stage;
  ORRERY_TRY_ASSIGN(RunningGame game, RunningGame::start_empty(*game_, std::move(start), 0));
  ORRERY_TRY(game.restore(*settings_->from));
  game.observe(observer);
  return game;
}

Result<std::optional<CheckFailure>> Reference::record(bool under_random_input) {
  SnapshotShelf within_ticks;
  SnapshotShelf between_ticks;
  Moment moment;
  ImprintTaker taker(system_names, [&](Imprint imprint, const World& world) {
    imprint.world = within_ticks.keep(world);
    moment.imprints.push_back(std::move(imprint));
  });
  ORRERY_TRY_ASSIGN(RunningGame game, start(&taker));
  std::optional<Recorder> recorder;
  if (!settings_->record.empty()) {
    ORRERY_TRY_ASSIGN(recorder,
                      Recorder::start(settings_->record, game, settings_->from.has_value()));
  }
  RandomInput player(settings_->random_seed);
  input_.append(Input(), first());
  for (;;) {
    moment.fingerprint = game.fingerprint();
    if (between_ticks.keep(game.world())) moment.state = game.state();
    moments_.push_back(std::exchange(moment, {}));
    if (moments_.size() > settings_->ticks) break;

    const Tick tick = game.tick();
    input_.append(under_random_input ? player.next(game)
                  : settings_->input ? settings_->input(tick)
                                     : Input());
    if (recorder) ORRERY_TRY(recorder->before_step(game, input_.at(tick)));
    if (const Result<> stepped = game.step(input_.at(tick)); !stepped) {
      return CheckFailure{.tick = tick, .advice = "The game stopped: " + stepped.error().text()};
    }
    for (const GivenCue& cue : game.cues()) moment.cues.push_back(cue.key);
    if (recorder) ORRERY_TRY(recorder->after_step(game));
  }
  if (recorder) ORRERY_TRY(recorder->finish(game));
  ended_ = std::chrono::system_clock::now();
  return std::nullopt;
}

std::optional<GameState> Reference::state_at(Tick tick) const {
  if (at(tick).state) return at(tick).state;
  Result<RunningGame> game = start(nullptr);
  while (game && game->tick() < tick) {
    if (!game->step(input_.at(game->tick()))) return std::nullopt;
  }
  if (!game || game->fingerprint() != at(tick).fingerprint) return std::nullopt;
  return game->state();
}

}  // namespace orrery::detail
