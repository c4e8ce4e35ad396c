#include <orrery/app/detail/launch.hpp>

#include <algorithm>
#include <set>

#include <orrery/assets/store.hpp>
#include <orrery/check/checks.hpp>
#include <orrery/codec/node.hpp>
#include <orrery/core/log.hpp>

namespace orrery {
namespace {

/// Of all stages, since a script may pass through any.
std::vector<std::string> actions_of(const Game& game) {
  std::set<std::string> actions;
  for (const Stage& stage : game.stages) {
    for (std::string& action : stage.controls.actions()) actions.insert(std::move(action));
  }
  return {actions.begin(), actions.end()};
}

Result<Launch> launch_from_save(Game game, const std::string& file, StartSettings start) {
  ORRERY_TRY_ASSIGN(const SaveFile save, SaveFile::read(file));
  ORRERY_TRY_ASSIGN(Resumed resumed,
                    in_file(file, resume_game(std::move(game), save, std::move(start))));
  ORRERY_TRY(in_file(file, resumed.game.run_loaded_section()));
  for (const std::string& note : resumed.loaded.notes) notify("{}: {}", file, note);
  return Launch{.game = std::move(resumed.game), .from_save = true, .view = resumed.loaded.view};
}

Result<Launch> launch_from_replay(const Game& game, const Flags& flags,
                                  const StartSettings& start) {
  ORRERY_TRY_ASSIGN(ReplayPlayer player, ReplayPlayer::open(flags.replay));
  const Replay& replay = player.replay();
  ORRERY_TRY(in_file(flags.replay, replay.check_has(flags.seek.value_or(replay.first()))));
  const Tick end =
      std::max(std::min(flags.seek.value_or(replay.last()), flags.ticks.value_or(replay.last())),
               replay.first());
  std::optional<Tick> seek;
  if (flags.seek || (!flags.headless && flags.tempo && *flags.tempo < 0)) seek = end;

  // A window can rewind to the start, and borrows keyframes as it needs them. Another build would
  // not come to them by itself, so there it begins at one.
  const bool at_keyframe = flags.headless && !flags.check;
  ORRERY_TRY_ASSIGN(RunningGame running,
                    player.start(game, start, at_keyframe ? seek : std::nullopt));
  if (!flags.headless && flags.seek && (!player.changes().empty() || player.departure())) {
    ORRERY_TRY_ASSIGN(running, player.start(game, start, seek));
  }
  if (!replay.finished) {
    notify("{}: its game failed or crashed in tick {}, or is still running.", flags.replay,
           std::max<Tick>(replay.last(), 1) - 1);
  }
  const bool from_save = replay.info.from_save || running.tick() != 0;
  Launch launched{.game = std::move(running), .from_save = from_save, .seek = seek};
  if (flags.headless) launched.play.stop_at = end;
  launched.play.replay = std::move(player);
  return launched;
}

Result<Launch> launch_game(Game game, const Flags& flags, const StartSettings& given) {
  StartSettings start{flags.seed.value_or(1), flags.stage, flags.options, given.asset_folder,
                      given.assets};
  if (flags.replay.empty() && flags.load.empty()) {
    ORRERY_TRY_ASSIGN(RunningGame running, RunningGame::start(std::move(game), std::move(start)));
    return Launch{std::move(running)};
  }
  if (flags.seed || flags.options || !flags.stage.empty()) {
    notify("A {} brings its own seed, stage and options; those given are not used.",
           flags.load.empty() ? "replay" : "save");
  }
  if (flags.load.empty()) return launch_from_replay(game, flags, start);
  return launch_from_save(std::move(game), flags.load, std::move(start));
}

}  // namespace

Result<Script> load_script(const std::filesystem::path& file, const RunningGame& running) {
  std::error_code ignored;
  const std::filesystem::path found = exists(file, ignored) ? file : running.assets().find(file);
  ORRERY_TRY_ASSIGN(Script script, Script::load(found, actions_of(running.game())));
  // With several stages, a command can be checked only when its tick comes.
  if (running.game().stages.size() == 1) {
    ORRERY_TRY(script.check_commands(0, script.end(), [&](const EncodedCommand& encoded) {
      return running.check_ahead(encoded);
    }));
  }
  return script;
}

Result<Launch> launch(Game game, const Flags& flags, StartSettings start) {
  ORRERY_TRY_ASSIGN(Launch launched, launch_game(std::move(game), flags, start));
  ORRERY_TRY(settle(launched, flags));
  return launched;
}

Result<> settle(Launch& launched, const Flags& flags) {
  const GameSettings& settings = launched.game.game().settings;
  PlaySettings& play = launched.play;
  // A headless run never goes back, so it keeps no keyframes.
  play.history_bytes = flags.headless ? 0 : settings.history_bytes;
  play.tempo = flags.headless || flags.online ? 1 : flags.tempo.value_or(1);
  play.pacing = flags.pacing.value_or(play.replay ? Pacing::real_time : settings.pacing);
  play.slots = SaveSlots::of_user(settings.title);
  play.unattended = flags.headless || flags.check;
  play.keeps_settings = !flags.headless;

  if (!flags.input.empty()) {
    ORRERY_TRY_ASSIGN(play.script, load_script(flags.input, launched.game));
  }
  if (flags.ticks) {
    play.stop_at = std::min(play.stop_at, *flags.ticks);
  } else if (flags.headless && !play.replay && !flags.online) {
    const bool open_check = flags.check && flags.input.empty();
    play.stop_at = open_check ? launched.game.tick() + CheckSettings().ticks : play.script.end();
  }
  return {};
}

}  // namespace orrery
