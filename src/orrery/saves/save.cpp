#include <orrery/saves/save.hpp>

#include <algorithm>
#include <chrono>

#include <orrery/codec/node.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/saves/detail/disk.hpp>
#include <orrery/saves/detail/type_finder.hpp>

namespace orrery {
namespace {

std::vector<const Type*> types_in(const World& world) {
  std::vector<const Type*> types;
  const detail::Storage& storage = world.storage();
  for (const detail::Table* table : storage.tables()) {
    if (table->size() != 0)
      types.insert(types.end(), table->signature.begin(), table->signature.end());
  }
  for (const auto* singles : {&storage.resources, &storage.events, &storage.earlier_events}) {
    for (const auto& column : singles->columns()) types.push_back(&column->type());
  }
  return types;
}

Result<std::string> encode_with(const World& world, SaveParts parts, const Migrations& migrations) {
  const ProfileZone zone("save");
  ORRERY_TRY(migrations.check());
  for (const Type* type : types_in(world)) {
    const std::string present = migrations.present_name(Migrations::Renamed::type, type->name);
    if (type->foreign || present == type->name) continue;
    return Error{
        ErrorCode::fault,
        fmt::format("the migrations rename {0} to {1}, so {0} would not load as itself. Give "
                    "it a name that was never used.",
                    type->name, present)};
  }
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  parts.info.written = std::chrono::duration_cast<std::chrono::seconds>(now).count();
  parts.info.entities = world.size();
  parts.info.migrations = migrations.version();
  return SaveFile::encode(world, parts);
}

SavedStage describe_stage(const RunningGame& game) {
  SavedStage stage{{}, game.starting_resources()};
  for (const SystemFacts* system : game.systems()) {
    auto& saved =
        stage.systems.emplace_back(SavedStage::SystemNames{system->name, system->lasting_name});
    for (const detail::Claim& claim : system->access.claims()) {
      if (claim.writes && claim.type != nullptr) saved.writes.push_back(claim.type->name);
    }
  }
  return stage;
}

/// Reads the values, with a note for what had no place.
Result<World> read_values(const SaveFile& save, const Migrations& migrations,
                          std::span<const Type* const> in_use, Loaded& loaded) {
  if (save.info().migrations > migrations.version()) {
    return Error{ErrorCode::unsupported,
                 fmt::format("it is from a later version of the game: its migrations go up to {}, "
                             "and this build's to {}.",
                             save.info().migrations, migrations.version())};
  }
  detail::TypeFinder types(migrations, in_use);
  ORRERY_TRY_ASSIGN(World world, save.world(types));
  loaded.notes.assign(types.carrier.dropped().begin(), types.carrier.dropped().end());
  loaded.added = types.carrier.added();
  for (const std::string& name : types.lacking()) {
    if (name.find(' ') != std::string::npos) continue;  // the engine's, such as "events of Shot"
    loaded.notes.push_back(
        fmt::format("This build has no type {:.80}. Its data is kept as it is.", name));
  }
  return world;
}

Result<> upgrade_world(World& world, const SaveInfo& info, const Migrations& migrations) {
  for (const Migrations::Upgrade& upgrade : migrations.upgrades()) {
    if (!upgrade.change || upgrade.version <= info.migrations) continue;
    if (const Result<> changed = upgrade.change(world); !changed) {
      return Error{ErrorCode::unsupported, fmt::format("in the upgrade to version {}: {}",
                                                       upgrade.version, changed.error().message)};
    }
  }
  return {};
}

/// Those of plugins and systems that were added since. One that play removed stays away.
void add_new_resources(World& world, const World& fresh, const SavedStage& saved, Loaded& loaded) {
  std::set<std::string> known(saved.starting_resources.begin(), saved.starting_resources.end());
  for (const ValueView& resource : world.resources()) known.insert(resource.type().name);
  for (const ValueView& resource : fresh.resources()) {
    if (known.contains(resource.type().name)) continue;
    world.set_resource_value(resource);
    loaded.added.emplace(resource.type().name, "");
  }
}

/// So that each system still sees each saved event once, though the systems are in another order.
void note_earlier_places(World& world, const std::vector<const SystemFacts*>& systems,
                         const SavedStage& saved) {
  const auto lasting_name = &SavedStage::SystemNames::lasting_name;
  if (world.event_lists().empty() ||
      std::ranges::equal(systems, saved.systems, {}, &SystemFacts::lasting_name, lasting_name)) {
    return;
  }
  const auto* before_that = world.resource<detail::EarlierPlaces>();
  detail::EarlierPlaces places;
  for (const SystemFacts* system : systems) {
    const auto found = std::ranges::find(saved.systems, system->lasting_name, lasting_name);
    auto place = static_cast<std::uint32_t>(found - saved.systems.begin());
    if (found == saved.systems.end()) place = detail::after_all_systems;
    if (before_that != nullptr && place < before_that->by_place.size())
      place = before_that->by_place[place];
    places.by_place.push_back(place);
  }
  world.set_resource(std::move(places));
}

/// `more_in_use` helps to tell apart types of one name.
/// Those that were held as it was saved. They stay in order of name and player.
void rename_held_actions(World& world, const Migrations& migrations) {
  const auto renamed = [&](auto all) {
    for (auto& one : all)
      one.action = migrations.present_name(Migrations::Renamed::action, one.action);
    std::ranges::sort(all, {}, [](const auto& one) { return std::tie(one.action, one.player); });
    return all;
  };
  if (const auto* held = world.resource<ActionStates>())
    world.set_resource(ActionStates{renamed(held->states)});
  if (const auto* partly = world.resource<PartialActions>())
    world.set_resource(PartialActions{renamed(partly->amounts)});
}

Result<Resumed> resume_with(Game game, const SaveFile& save, StartSettings given,
                            std::vector<const Type*> more_in_use) {
  const ProfileZone zone("load");
  const SaveInfo& info = save.info();
  ORRERY_TRY_ASSIGN(StartSettings start, start_in(save, game, std::move(given)));
  ORRERY_TRY_ASSIGN(RunningGame running,
                    RunningGame::start_empty(std::move(game), std::move(start), info.entered));
  const Migrations& migrations = running.game().migrations;

  for (const auto& types : {running.types_in_use(), types_in(running.world())}) {
    more_in_use.insert(more_in_use.end(), types.begin(), types.end());
  }
  Loaded loaded;
  ORRERY_TRY_ASSIGN(World world, read_values(save, migrations, more_in_use, loaded));
  add_new_resources(world, running.world(), save.parts().stage, loaded);
  ORRERY_TRY(upgrade_world(world, info, migrations));
  rename_held_actions(world, migrations);
  if (info.tick > info.entered) running.pass_over_init(world);
  note_earlier_places(world, running.systems(), save.parts().stage);
  if (!RunningGame::is_whole(world, info.tick, info.entered))
    return damaged("its World is not of its tick");
  if (const std::uint32_t rate = running.game().settings.tick_rate;
      world.resource<Time>()->rate != rate) {
    loaded.notes.push_back(fmt::format("It was saved at {} ticks a second, and this build runs {}.",
                                       world.resource<Time>()->rate, rate));
    world.set_resource(Time{info.tick, rate});
  }
  ORRERY_TRY(running.restore({info.tick, running.stage().name, world.snapshot()}));

  loaded.view = view_in(save);
  return Resumed{std::move(running), std::move(loaded)};
}

/// A game's migrations and plugins may throw, and the load must then fail like any other.
Error threw(const std::exception& thrown) {
  return {ErrorCode::fault, fmt::format("loading it threw: {}", thrown.what())};
}

template <class Load>
Result<Loaded> load_from(const std::filesystem::path& path, Load load) {
  ORRERY_TRY_ASSIGN(const SaveFile save, SaveFile::read(path));
  try {
    return in_file(path.string(), load(save));
  } catch (const std::exception& thrown) {
    return in_file<Loaded>(path.string(), threw(thrown));
  }
}

}  // namespace

Result<std::string> encode_game(const RunningGame& game, const View* view) {
  const StartSettings& start = game.beginning();
  const GameSettings& settings = game.game().settings;
  SaveParts parts{{settings.title, game.stage().name, game.tick(), game.entered(),
                   settings.tick_rate, start.seed, game.fingerprint()},
                  describe_stage(game)};
  if (start.options) parts.options = start.options->view();
  if (view != nullptr) parts.view = ValueView::of(*view);
  return encode_with(game.world(), std::move(parts), game.game().migrations);
}

Result<> save_game(const RunningGame& game, const std::filesystem::path& path, const View* view) {
  ORRERY_TRY_ASSIGN(const std::string bytes, in_file(path.string(), encode_game(game, view)));
  return detail::replace_file(path, bytes);
}

Result<StartSettings> start_in(const SaveFile& save, const Game& game, StartSettings start) {
  const SaveInfo& info = save.info();
  if (info.game != game.settings.title) {
    return Error{ErrorCode::malformed, fmt::format(R"(this is of the game "{:.80}", not of "{}".)",
                                                   info.game, game.settings.title)};
  }
  start.seed = info.seed;
  start.stage = game.migrations.present_name(Migrations::Renamed::stage, info.stage);
  if (std::ranges::count(game.stages, start.stage, &Stage::name) == 0) {
    return Error{
        ErrorCode::not_found,
        fmt::format(R"(the game has no stage "{:.80}". Add a rename_stage to its migrations.)",
                    start.stage)};
  }
  start.options = game.options;
  if (start.options && save.parts().options) {
    ORRERY_TRY(Carrier(game.migrations).carry(*save.parts().options, start.options->ref()));
  }
  return start;
}

std::optional<View> view_in(const SaveFile& save) {
  const Migrations none;
  View view;
  if (!save.parts().view || !Carrier(none).carry(*save.parts().view, ValueRef::of(view)))
    return std::nullopt;
  return view;
}

Result<Resumed> resume_game(Game game, const SaveFile& save, StartSettings start,
                            const World* like) {
  try {
    return resume_with(std::move(game), save, std::move(start),
                       like != nullptr ? types_in(*like) : std::vector<const Type*>());
  } catch (const std::exception& thrown) {
    return threw(thrown);
  }
}

Result<Loaded> load_game(RunningGame& game, const std::filesystem::path& path) {
  return load_from(path, [&](const SaveFile& save) -> Result<Loaded> {
    ORRERY_TRY_ASSIGN(Resumed resumed,
                      resume_with(game.game(), save, game.beginning(), types_in(game.world())));
    ORRERY_TRY(resumed.game.run_loaded_section());
    ORRERY_TRY(game.become(resumed.game));
    return std::move(resumed.loaded);
  });
}

Result<> save_world(const World& world, const std::filesystem::path& path,
                    const Migrations& migrations) {
  const SaveParts parts{{.fingerprint = fingerprint_of("", world)}};
  ORRERY_TRY_ASSIGN(const std::string bytes,
                    in_file(path.string(), encode_with(world, parts, migrations)));
  return detail::replace_file(path, bytes);
}

Result<Loaded> load_world(World& world, const std::filesystem::path& path,
                          const Migrations& migrations) {
  ORRERY_TRY(migrations.check());
  return load_from(path, [&](const SaveFile& save) -> Result<Loaded> {
    Loaded loaded;
    ORRERY_TRY_ASSIGN(World read, read_values(save, migrations, types_in(world), loaded));
    ORRERY_TRY(upgrade_world(read, save.info(), migrations));
    world.restore(read.snapshot());
    return loaded;
  });
}

}  // namespace orrery
