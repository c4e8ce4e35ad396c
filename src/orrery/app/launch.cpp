#include <orrery/app/launch.hpp>

#include <algorithm>
#include <set>

#include <orrery/codec/json.hpp>
#include <orrery/core/log.hpp>

namespace orrery {
namespace {

/// Of all stages, since a script or a replay may pass through any.
std::vector<std::string> actions_of(const Game& game) {
  std::set<std::string> actions;
  for (const Stage& stage : game.stages) {
    for (std::string& action : stage.controls.actions()) actions.insert(std::move(action));
  }
  return {actions.begin(), actions.end()};
}

Result<> check_names(const Replay& replay, const Game& game) {
  if (std::ranges::count(game.stages, replay.stage, &Stage::name) == 0) {
    return Error{ErrorCode::not_found,
                 fmt::format(R"(the game has no stage "{:.80}".)", replay.stage)};
  }
  const std::vector<std::string> actions = actions_of(game);
  for (const auto& [tick, input] : replay.input.changes()) {
    for (const HeldAction& held : input.held) {
      if (held.player >= 0 && std::ranges::binary_search(actions, held.action)) continue;
      return Error{ErrorCode::not_found,
                   fmt::format("at tick {}: {}", tick,
                               held.player < 0 ? "players are numbered from 0."
                                               : unknown_name("action", held.action, actions))};
    }
  }
  return {};
}

Result<Start> start_of(const Replay& replay, const Game& game) {
  if (replay.game != game.settings.title) {
    return Error{ErrorCode::malformed, fmt::format(R"(this is a replay of "{:.80}", not of "{}".)",
                                                   replay.game, game.settings.title)};
  }
  ORRERY_TRY(check_names(replay, game));
  Start start{replay.seed, replay.stage, game.options};
  if (start.options && !replay.options.empty()) {
    if (const Result<> read = read_json(replay.options, start.options->ref()); !read) {
      return Error{read.error().code, "in its options: " + read.error().message};
    }
  }
  return start;
}

Result<Script> load_script(const std::string& file, const RunningGame& running) {
  ORRERY_TRY_ASSIGN(Script script, Script::load(file, actions_of(running.game())));
  // With several stages, a command can be checked only when its tick comes.
  if (running.game().stages.size() == 1) {
    ORRERY_TRY(script.check_commands(
        0, script.end(), [&](const EncodedCommand& encoded) { return running.check(encoded); }));
  }
  return script;
}

}  // namespace

Result<Launch> launch(Game game, const Flags& flags, const std::filesystem::path& asset_folder) {
  Start start{flags.seed.value_or(1), flags.stage, flags.options ? flags.options : game.options};
  // A headless run never goes back, so it keeps no keyframes.
  PlaySettings play{flags.headless ? 0 : game.settings.history_bytes};
  std::optional<std::uint64_t> expected;

  if (!flags.replay.empty()) {
    ORRERY_TRY_ASSIGN(Replay replay, load_replay(flags.replay));
    ORRERY_TRY_ASSIGN(start, in_file(flags.replay, start_of(replay, game)));
    const Tick end = replay.input.length();
    if (flags.seek > end) {
      return Error{ErrorCode::not_found,
                   fmt::format("it ends at tick {}, before --seek {}.", end, *flags.seek),
                   {flags.replay}};
    }
    if (flags.seed || flags.options || !flags.stage.empty()) {
      notify("A replay brings its own seed, stage and options; those given are not used.");
    }
    expected = replay.fingerprint;
    if (flags.headless) play.stop_at = flags.seek.value_or(end);
    play.replay = std::move(replay.input);
  }

  start.asset_folder = asset_folder;
  Replay recording{game.settings.title, start.seed, start.stage,
                   start.options ? to_json(start.options->view()) : ""};
  ORRERY_TRY_ASSIGN(RunningGame running, RunningGame::start(std::move(game), std::move(start)));
  recording.stage = running.stage().name;

  if (!flags.input.empty()) {
    ORRERY_TRY_ASSIGN(play.script, load_script(flags.input, running));
  }
  if (flags.ticks) {
    play.stop_at = std::min(play.stop_at, *flags.ticks);
  } else if (flags.headless && flags.replay.empty()) {
    play.stop_at = play.script.end();
  }
  return Launch{std::move(running), std::move(play), std::move(recording), expected};
}

}  // namespace orrery
