#include <orrery/saves/replay_player.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <orrery/assets/store.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/saves/detail/type_finder.hpp>
#include <orrery/saves/save.hpp>

namespace orrery {
namespace {

/// Commands are read by name, so only those of a type that has changed need this.
Result<> migrate_command(EncodedCommand& command, const Replay& replay, detail::TypeFinder& types) {
  auto described = replay.commands.find(command.type);
  if (described == replay.commands.end()) {
    std::vector<std::string> known;
    known.reserve(replay.commands.size());
    for (const auto& [name, example] : replay.commands) known.push_back(name);
    const Result<std::size_t> index = match_name(command.type, known, "command");
    if (!index) return {};
    described = replay.commands.find(known[*index]);
  }
  const ValueView defaults = described->second->value.view();
  const Result<const Type*> present = types.find(defaults.type());
  if (!present || (*present)->foreign) return {};  // the stage says so if it is ever given

  // An entity that is given by name is carried over as a handle that no entity can have.
  std::vector<std::string> names;
  const auto stand_in = [](std::size_t nth) {
    return Entity{static_cast<std::uint32_t>(nth), 0xffffffff};
  };
  const auto by_name = [&](const Node& node, ValueRef field) -> std::optional<Result<>> {
    if (node.kind != Node::Kind::scalar || field.type().name != type_of<Entity>().name) return {};
    names.push_back(node.text);
    return read_json(to_json(ValueView::of(stand_in(names.size() - 1))), field);
  };
  Value stored(defaults);
  ORRERY_TRY_ASSIGN(const Node fields, parse_json(command.json));
  ORRERY_TRY(read_value(fields, stored.ref(), {by_name}));
  Value carried(**present);
  ORRERY_TRY(types.carrier.carry(stored.view(), carried.ref()));
  command.type = carried.type().name;
  command.json = to_json(carried.view());
  for (std::size_t nth = 0; nth < names.size(); ++nth) {
    const std::string handle = to_json(ValueView::of(stand_in(nth)));
    for (std::size_t at = 0; (at = command.json.find(handle, at)) != std::string::npos;) {
      command.json.replace(at, handle.size(), json_string(names[nth]));
    }
  }
  return {};
}

}  // namespace

std::string Departure::text() const {
  std::string text =
      !agreed || *agreed + 1 == tick
          ? fmt::format("play departs from it at tick {}", tick)
          : fmt::format("play departs from it after tick {}, by tick {}", *agreed, tick);
  if (!difference) return text + ".";
  return text + fmt::format(". At tick {}, {} was recorded as {} and is now {}.", difference_tick,
                            difference->place(), difference->first, difference->second);
}

Result<ReplayPlayer> ReplayPlayer::open(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(Replay replay, Replay::read(path));
  return ReplayPlayer(std::move(replay), path.string());
}

Result<> ReplayPlayer::migrate_input(const Game& game) {
  if (std::exchange(migrated_, true)) return {};
  detail::TypeFinder types(game.migrations, {});
  std::vector<InputChange> changes = replay_.input.changes();
  for (auto& [tick, input] : changes) {
    for (HeldAction& held : input.held) {
      held.action = game.migrations.present_name(Migrations::Renamed::action, held.action);
    }
    for (EncodedCommand& command : input.commands) {
      if (const Result<> migrated = migrate_command(command, replay_, types); !migrated) {
        return Error{migrated.error().code,
                     fmt::format("at tick {}, in a command: {}", tick, migrated.error().message)};
      }
      if (EnterStage entry; command.type == type_of<EnterStage>().name &&
                            read_json(command.json, ValueRef::of(entry))) {
        entry.stage = game.migrations.present_name(Migrations::Renamed::stage, entry.stage);
        command.json = to_json(ValueView::of(entry));
      }
    }
  }
  ORRERY_TRY_ASSIGN(replay_.input, InputLog::from(std::move(changes), replay_.last()));
  return {};
}

Result<RunningGame> ReplayPlayer::start(Game game, StartSettings start, std::optional<Tick> from) {
  return in_file(file_, start_in_file(std::move(game), std::move(start), from));
}

Result<RunningGame> ReplayPlayer::start_in_file(Game game, StartSettings start,
                                                std::optional<Tick> from) {
  if (replay_.info.game != game.settings.title) {
    return Error{ErrorCode::malformed, fmt::format(R"(this is a replay of "{:.80}", not of "{}".)",
                                                   replay_.info.game, game.settings.title)};
  }
  if (from) ORRERY_TRY(replay_.check_has(*from));
  ORRERY_TRY(migrate_input(game));
  ORRERY_TRY_ASSIGN(SaveFile keyframe, replay_.keyframe_for(replay_.first()));
  ORRERY_TRY_ASSIGN(start, start_in(keyframe, game, std::move(start)));
  {
    // The identity is of the first stage, wherever play begins.
    ORRERY_TRY_ASSIGN(const RunningGame empty,
                      RunningGame::start_empty(game, start, keyframe.info().entered));
    const Identity identity = Identity::of(empty);
    changes_ = replay_.info.identity.differences(identity);
    types_changed_ = replay_.info.identity.schema != identity.schema;
  }
  files_compared_ = 0;
  agreed_.reset();
  departure_.reset();

  if (from) {
    ORRERY_TRY_ASSIGN(keyframe, replay_.keyframe_for(*from));
  }
  const auto begin = [&]() -> Result<RunningGame> {
    if (!replay_.info.from_save && keyframe.info().tick == 0)
      return RunningGame::start(game, start);
    ORRERY_TRY_ASSIGN(Resumed resumed, resume_game(game, keyframe, start));
    return std::move(resumed.game);
  };
  ORRERY_TRY_ASSIGN(RunningGame running, begin());
  compare(running);
  return running;
}

Result<> ReplayPlayer::step(RunningGame& game) {
  ORRERY_TRY(game.step(replay_.input.at(game.tick())));
  compare(game);
  return {};
}

void ReplayPlayer::compare_content(const RunningGame& game) {
  const auto& content = game.assets().content();
  if (std::exchange(files_compared_, content.size()) == content.size()) return;
  for (const auto& [path, hash] : content) {
    const auto recorded = replay_.content.find(path);
    const std::string change = "the file " + path;
    if (recorded != replay_.content.end() && recorded->second != hash &&
        std::ranges::count(changes_, change) == 0) {
      changes_.push_back(change);
    }
  }
}

void ReplayPlayer::compare(const RunningGame& game) {
  compare_content(game);
  const Tick tick = game.tick();
  // A rewind passes ticks that have been compared already.
  if (tick <= agreed_ || (departure_ && departure_->difference)) return;
  if (const auto recorded = replay_.fingerprint_at(tick); recorded && !departure_) {
    if (*recorded == game.fingerprint()) {
      agreed_ = tick;
      return;
    }
    if (!types_changed_) departure_ = {agreed_, tick};
  }
  if (replay_.keyframes.contains(tick) &&
      (departure_ ? tick >= departure_->tick : types_changed_)) {
    compare_keyframe(game);
  }
}

void ReplayPlayer::compare_keyframe(const RunningGame& game) {
  const Result<SaveFile> keyframe = replay_.keyframe_for(game.tick());
  if (!keyframe) return;
  const Result<Resumed> carried =
      resume_game(game.game(), *keyframe, game.beginning(), &game.world());
  if (!carried) return;

  // If the keyframe loads with its own fingerprint, its types are this build's.
  const bool same_types = carried->game.fingerprint() == keyframe->info().fingerprint;
  std::vector<Difference> found;
  if (carried->game.stage().name != game.stage().name) {
    found = {{{},
              "",
              "the stage",
              json_string(carried->game.stage().name),
              json_string(game.stage().name)}};
  } else {
    found = differences(carried->game.world(), game.world(),
                        {1, same_types ? nullptr : &carried->loaded.added});
  }
  if (found.empty() && !same_types) {
    types_changed_ = true;
    departure_.reset();
    agreed_ = game.tick();
  } else if (!found.empty()) {
    if (!departure_) departure_ = {agreed_, game.tick()};
    departure_->difference = found.front();
    departure_->difference_tick = game.tick();
  }
}

Result<std::optional<GameState>> ReplayPlayer::keyframe(const RunningGame& game, Tick after,
                                                        Tick latest) const {
  // Reading one costs about as much as some tens of ticks.
  constexpr Tick worth_reading = 64;
  const auto later = replay_.keyframes.upper_bound(latest);
  if (!changes_.empty() || departure_ || later == replay_.keyframes.begin() ||
      std::prev(later)->first <= after + worth_reading) {
    return std::nullopt;
  }
  ORRERY_TRY_ASSIGN(const SaveFile save, in_file(file_, replay_.keyframe_for(latest)));
  ORRERY_TRY_ASSIGN(
      const Resumed resumed,
      in_file(file_, resume_game(game.game(), save, game.beginning(), &game.world())));
  return resumed.game.state();
}

Result<> ReplayPlayer::verdict() const {
  if (!departure_) return {};
  const std::string cause = changes_.empty()
                                ? "Nothing is known to have changed since, so try --check."
                                : fmt::format("Changed since: {}.", fmt::join(changes_, ", "));
  return Error{ErrorCode::fault, fmt::format("{} {}", departure_->text(), cause), {file_}};
}

}  // namespace orrery
