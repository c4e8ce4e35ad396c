// `orrery inspect` of a save or a replay.
#include <orrery/codec/json.hpp>
#include <orrery/game/dump.hpp>
#include <orrery/saves/replay.hpp>

#include "commands.hpp"

namespace orrery::tool {
namespace {

std::string json_or_null(const std::optional<ValueView>& value) {
  return value ? to_json(*value) : "null";
}

Result<std::string> save_json(const SaveFile& save) {
  ORRERY_TRY_ASSIGN(const GameState state, save.state_as_stored());
  const SaveInfo& info = save.info();
  std::string json = fmt::format(
      R"({{"format": "save", "game": {}, "seed": {}, "tick_rate": {}, "migrations": {}, "written": {},)"
      "\n \"options\": {},\n \"view\": {},\n \"systems\": [",
      json_string(info.game), info.seed, info.tick_rate, info.migrations, info.written,
      json_or_null(save.parts().options), json_or_null(save.parts().view));
  for (const auto& system : save.parts().stage.systems) {
    json += (json.back() == '[' ? "" : ", ") + json_string(system.name);
  }
  return json + "],\n " + dump_json(state).substr(1);
}

std::string input_json(const InputChange& change) {
  std::string json = fmt::format(R"({{"tick": {}, "held": {}, "commands": [)", change.tick,
                                 to_json(ValueView::of(change.input.held)));
  for (const EncodedCommand& command : change.input.commands) {
    // What the file calls JSON is shown as such only if it is.
    json += fmt::format(R"({}{{"type": {}, "player": {}, "with": {}}})",
                        json.back() == '[' ? "" : ", ", json_string(command.type), command.player,
                        parse_json(command.json) ? command.json : json_string(command.json));
  }
  return json + "]}";
}

Result<std::string> replay_json(const Replay& replay, std::optional<Tick> tick) {
  if (tick) ORRERY_TRY(replay.check_has(*tick));
  ORRERY_TRY_ASSIGN(const SaveFile keyframe, replay.keyframe_for(tick.value_or(replay.last())));
  ORRERY_TRY_ASSIGN(const std::string keyframe_json, save_json(keyframe));
  const Identity& identity = replay.info.identity;
  std::string json = fmt::format(
      R"({{"format": "replay", "game": {}, "first": {}, "last": {}, "from_save": {}, "finished": {},)"
      "\n"
      R"( "identity": {{"engine": {}, "game": {}, "schema": "{:016x}"}},)",
      json_string(replay.info.game), replay.first(), replay.last(), replay.info.from_save,
      replay.finished, json_string(identity.engine), json_string(identity.game), identity.schema);
  const auto add_list = [&](std::string_view name, const auto& items, std::string_view between,
                            auto text_of) {
    json += fmt::format("\n \"{}\": [", name);
    std::string_view before;
    for (const auto& item : items)
      json.append(std::exchange(before, between)).append(text_of(item));
    json += "],";
  };
  add_list("content", replay.content, ", ", [](const auto& file) {
    return fmt::format(R"({{"path": {}, "hash": "{:016x}"}})", json_string(file.first),
                       file.second);
  });
  add_list("input", replay.input.changes(), ",\n  ", input_json);
  add_list("fingerprints", replay.fingerprints, ", ", [](const Replay::Fingerprint& one) {
    return fmt::format(R"([{}, "{:016x}"])", one.tick, one.value);
  });
  add_list("keyframes", replay.keyframes, ", ",
           [](const auto& one) { return std::to_string(one.first); });
  return json + "\n \"keyframe\":\n" + keyframe_json + "}\n";
}

}  // namespace

Result<std::string> saved_json(const InspectOptions& options, FileKind kind) {
  if (kind == FileKind::replay) {
    ORRERY_TRY_ASSIGN(const Replay replay, Replay::read(options.file));
    return in_file(options.file, replay_json(replay, options.tick));
  }
  ORRERY_TRY_ASSIGN(const SaveFile save, SaveFile::read(options.file));
  if (options.tick) return Error{ErrorCode::malformed, "only a replay has ticks.", {"--tick"}};
  return in_file(options.file, save_json(save));
}

}  // namespace orrery::tool
