#include <orrery/app/detail/flags.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <filesystem>

#include <orrery/codec/detail/settings.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/saves/slots.hpp>
#include <orrery/timeline/detail/pacer.hpp>

namespace orrery {
namespace {

/// Names the flag in place of a file.
Result<> of_flag(std::string flag, Result<> outcome) {
  if (outcome || outcome.error().place.file.starts_with(flag)) return outcome;
  return Error{outcome.error().code, outcome.error().message, {std::move(flag)}};
}

Result<> read_word(const std::string& word, ValueRef value) {
  return read_value({Node::Kind::scalar, word}, value);
}

Result<> read_size(const std::string& text, Int2& size) {
  constexpr int longest = 8192;
  const std::size_t by = text.find_first_of("xX");
  if (by != std::string::npos && read_word(text.substr(0, by), ValueRef::of(size.x)) &&
      read_word(text.substr(by + 1), ValueRef::of(size.y)) && std::min(size.x, size.y) >= 1 &&
      std::max(size.x, size.y) <= longest) {
    return {};
  }
  return Error{ErrorCode::malformed,
               fmt::format("expected pixels such as 1280x720, each from 1 to {}, and found \"{}\".",
                           longest, text)};
}

Result<> read_speed(const std::string& text, Flags& flags) {
  flags.pacing = text == "input" ? Pacing::on_input : Pacing::real_time;
  if (flags.pacing == Pacing::on_input) return {};
  if (read_word(text, ValueRef::of(flags.tempo)) && std::abs(*flags.tempo) <= Pacer::fastest &&
      std::abs(*flags.tempo) * Pacer::fastest >= 0.999F) {
    return {};
  }
  return Error{ErrorCode::malformed, fmt::format("expected `input`, or a tempo from 0.001 to {} "
                                                 "(below zero for backwards), and found \"{}\".",
                                                 Pacer::fastest, text)};
}

/// Turns slot:NAME into that slot's path.
Result<> resolve_slot(std::string& file, const Game& game, bool to_write) {
  constexpr std::string_view prefix = "slot:";
  if (!file.starts_with(prefix)) return {};
  ORRERY_TRY_ASSIGN(const SaveSlots slots, SaveSlots::of_user(game.settings.title));
  const std::string name = file.substr(prefix.size());
  ORRERY_TRY_ASSIGN(file, to_write ? slots.prepare(name) : slots.path_of(name));
  return {};
}

std::string about_game(const Game& game) {
  std::string text = "Stages:";
  for (const Stage& stage : game.stages) text += " " + stage.name;
  if (game.options) text += "\nOptions: " + to_json(game.options->view());
  return text +
         "\nKeys: hold R to rewind, Shift+P to pause, [ and ] for tempo, Shift+Esc to quit.\n"
         "F5 saves and F9 loads. F6 reverses time, F7 makes it wait for input, and F8 returns\n"
         "to play that a rewind abandoned. F4 takes over from a replay. F1 is the workbench.";
}

/// Flags whose values are read by reflection, as the values in files are.
class FlagReader {
 public:
  explicit FlagReader(const Game& game) : parser(game.settings.title) {
    parser.footer(about_game(game));
  }

  CLI::Option* add_reader(const std::string& flag, const std::string& value_name,
                          const std::string& meaning,
                          std::function<Result<>(const std::string&)> read) {
    const auto take = [this, flag, kept = std::move(read)](const CLI::results_t& words) {
      for (const std::string& word : words) {
        if (outcome) outcome = of_flag(flag, kept(word));
      }
      return true;
    };
    return parser.add_option(flag, take, meaning)->type_name(value_name)->take_all();
  }

  CLI::Option* add(const std::string& flag, const std::string& value_name, ValueRef value,
                   const std::string& meaning) {
    return add_reader(flag, value_name, meaning, [value](const std::string& word) -> Result<> {
      const Type& type = value.type().element ? value.type().element() : value.type();
      if (word.empty()) return Error{ErrorCode::malformed, "its value is empty."};
      if (type.kind == TypeKind::enumeration && word[0] <= '9') return read_word(" " + word, value);
      return read_word(word, value);
    });
  }

  CLI::App parser;
  Result<> outcome;
};

void add_online_flags(FlagReader& reader, OnlineFlags& online) {
  constexpr const char* group = "Online";
  const auto add_parsed = [&]<class T>(const char* flag, const char* value_name,
                                       std::optional<T>& value, const char* meaning) {
    const auto read = [&value](const std::string& text) -> Result<> {
      ORRERY_TRY_ASSIGN(value, T::parse(text));
      return {};
    };
    reader.add_reader(flag, value_name, meaning, read)->group(group);
  };
  const auto add = [&](const char* flag, const char* value_name, auto& value, const char* meaning) {
    reader.add(flag, value_name, ValueRef::of(value), meaning)->group(group);
  };
  const auto add_switch = [&](const char* flag, bool& value, const char* meaning) {
    reader.parser.add_flag_callback(flag, [&value] { value = true; }, meaning)->group(group);
  };
  add_parsed("--host", "PORT", online.host,
             "Host a match; 0.0.0.0:PORT for other machines, CODE@ADDRESS:PORT at a relay");
  add_parsed("--join", "ADDRESS:PORT", online.join, "Join one; CODE@ADDRESS:PORT at a relay");
  add("--room-key", "TEXT", online.room_key, "The match's secret; or set ORRERY_ROOM_KEY");
  add("--player", "N", online.player, "Which player to be; unless given, a free one");
  add_switch("--watch", online.watch, "Be a spectator");
  add("--players", "N", online.players, "How many the host waits for before it starts (2)");
  add("--spectators", "N", online.spectators, "How many the host lets in (24)");
  add("--rollback", "TICKS", online.rollback, "How far input is predicted; 0 for lockstep");
  add("--input-delay", "TICKS", online.input_delay, "Unless given, what the ping needs");
  add("--timeout", "SECONDS", online.timeout, "After which a silent peer is dropped (5)");
  add_parsed("--lag", "LIST", online.lag,
             "A bad network: ping=150,jitter=30,loss=5,reorder=1,repeat=1");
  add_switch("--two-windows", online.two_windows, "Host, and join from a second window");
}

void prepare_second_window(const CLI::App& parser, Flags& flags) {
  OnlineFlags& online = flags.online;
  if (!online.host) online.host = {net::Address::loopback(0)};
  flags.half = Half::left;
  for (const char* flag : {"--set", "--stage", "--ticks", "--threads", "--size", "--renderer",
                           "--room-key", "--lag"}) {
    for (const std::string& value : parser.get_option(flag)->results())
      online.for_second_window.push_back(fmt::format("{}={}", flag, value));
  }
}

/// Found out before play, so that no file is written over and no hour of play is lost.
Result<> check_outputs(const Flags& flags) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const auto resolved = [&](const fs::path& file) {
    return fs::weakly_canonical(fs::absolute(file, ignored), ignored);
  };
  std::vector<fs::path> taken{resolved(flags.input), resolved(flags.replay)};
  // A save may take the place of the one that was loaded, since it is written whole or not at all.
  if (resolved(flags.load) != resolved(flags.save)) taken.push_back(resolved(flags.load));
  for (const std::string* file : {&flags.save, &flags.record, &flags.dump, &flags.screenshot,
                                  &flags.trace, &flags.time_frames}) {
    if (file->empty() || (*file == "-" && (file == &flags.dump || file == &flags.time_frames)))
      continue;
    const fs::path path = resolved(*file);
    const bool clash = std::ranges::count(taken, path) > 0 && !fs::is_other(path, ignored);
    const std::optional<FileKind> kind = kind_of_file(path);
    const char* cause = *file == "-" ? "only --dump and --time-frames can go to standard output"
                        : fs::is_directory(path, ignored) ? "it is a folder"
                        : clash                           ? "another flag names it too"
                        : file != &flags.save && kind == FileKind::save     ? "it is a save"
                        : file != &flags.record && kind == FileKind::replay ? "it is a replay"
                        : !fs::is_directory(fs::absolute(*file).parent_path(), ignored)
                            ? "no such folder"
                            : nullptr;
    if (cause != nullptr) {
      return Error{
          ErrorCode::cannot_write, fmt::format("cannot write the file: {}", cause), {*file}};
    }
    taken.push_back(path);
  }
  return {};
}

Result<> check_together(const Flags& flags) {
  const auto refuse = [](std::string flag, std::string why) {
    return Error{ErrorCode::malformed, std::move(why), {std::move(flag)}};
  };
  if (flags.threads < 0 || flags.threads > Workers::most_threads) {
    return refuse("--threads",
                  fmt::format("give 1 to {}, or 0 for one a core.", Workers::most_threads));
  }
  for (const auto& [flag, file] :
       {std::pair("--record", flags.record), {"--replay", flags.replay}}) {
    if (file.starts_with("slot:")) return refuse(flag, "slots hold saves only. Give a file.");
  }
  if (flags.soak && !(*flags.soak > 0 && *flags.soak <= 1e6))
    return refuse("--soak", "give above 0 and up to a million minutes.");
  if (flags.soak && (flags.ticks || !flags.input.empty() || !flags.replay.empty()))
    return refuse("--soak",
                  "it has its own length and input: leave out --ticks, --input and --replay.");
  if (flags.seek && flags.replay.empty()) return refuse("--seek", "it needs --replay FILE.");
  if (!flags.load.empty() && !flags.replay.empty()) {
    return refuse("--load", "a replay brings its own start. Give one or the other.");
  }
  if (flags.tempo < 0 && flags.tempo && flags.replay.empty()) {
    return refuse("--tempo", "only a replay can begin by running backwards.");
  }
  if (!flags.input.empty() && !flags.replay.empty()) {
    return refuse("--input", "a replay brings its own input. Give one or the other.");
  }
  return {};
}

}  // namespace

Result<Flags> parse_flags(const Game& game, std::span<const char* const> arguments) {
  Flags flags;
  flags.size = game.settings.window;
  FlagReader reader(game);
  const auto add = [&](const char* flag, const char* value_name, auto& value, const char* meaning) {
    reader.add(flag, value_name, ValueRef::of(value), meaning);
  };
  reader.parser.add_flag_callback(
      "--headless", [&] { flags.headless = true; }, "No window, and full speed unless online");
  add("--ticks", "N", flags.ticks, "Stop at tick N");
  add("--seed", "N", flags.seed, "The seed; 1 unless given");
  add("--stage", "NAME", flags.stage, "The first stage");
  Settings settings("--set");
  reader.add_reader("--set", "KEY=VALUE", "A field of the game's options; may be repeated",
                    [&](const std::string& setting) -> Result<> {
                      if (!game.options)
                        return Error{ErrorCode::not_found, "this game has no options."};
                      if (!flags.options) flags.options = game.options;
                      return settings.apply(setting, flags.options->ref());
                    });
  add("--threads", "N", flags.threads, "One a core unless given; never changes a result");
  add("--simd", "none|native", flags.simd, "Vector instructions; never changes a result");
  add("--input", "FILE", flags.input, "Scripted input, in YAML");
  add("--record", "FILE", flags.record, "Write a replay");
  add("--replay", "FILE", flags.replay, "Play a replay");
  add("--seek", "TICK", flags.seek, "Show that tick of the replay");
  reader.add_reader("--tempo", "N|input",
                    "In a window: how fast, below 0 for backwards; or only on input",
                    [&](const std::string& text) { return read_speed(text, flags); });
  add("--save", "FILE", flags.save, "Save at the end; slot:NAME is a slot");
  add("--load", "FILE", flags.load, "Start from a save; slot:NAME is a slot");
  reader.parser.add_flag_callback(
      "--slots", [&] { flags.slots = true; }, "List the saves in slots");
  reader.parser.add_flag_callback("--stages", [&] { flags.stages = true; }, "List the stages");
  reader.parser.add_flag_callback(
      "--check", [&] { flags.check = flags.headless = true; },
      "Check that the game is deterministic");
  add("--soak", "MINUTES", flags.soak, "Play that long at random, show memory, and then --check");
  add("--dump", "FILE", flags.dump, "The last tick as JSON; - is standard output");
  add("--screenshot", "FILE", flags.screenshot, "The last frame as a PNG");
  reader.add_reader("--size", "WxH", "Of the window or the screenshot, in pixels",
                    [&](const std::string& text) { return read_size(text, flags.size); });
  add("--half", "left|right", flags.half, "Fit the window into that half of the display");
  add("--renderer", "gpu|cpu", flags.renderer, "Unless given, the GPU if there is one");
  add("--trace", "FILE", flags.trace, "Write a Perfetto trace");
  add("--time-frames", "FILE", flags.time_frames,
      "Draw every tick off screen, and write the times as JSON");
  add("--explain", "WHO[@TICK[-TICK]]", flags.explain, "Say what the rules did with an entity");
  add_online_flags(reader, flags.online);

  try {
    reader.parser.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::CallForHelp&) {
    flags.help = reader.parser.help();
    return flags;
  } catch (const CLI::ParseError& problem) {
    return Error{ErrorCode::malformed, fmt::format("{}. See --help.", problem.what())};
  }
  ORRERY_TRY(reader.outcome);
  flags.check = flags.check || flags.soak;
  flags.headless = flags.headless || flags.check || !flags.time_frames.empty();
  if (flags.online.two_windows) prepare_second_window(reader.parser, flags);
  ORRERY_TRY(check_online_flags(flags));
  ORRERY_TRY(check_together(flags));
  ORRERY_TRY(of_flag("--load", resolve_slot(flags.load, game, false)));
  ORRERY_TRY(of_flag("--save", resolve_slot(flags.save, game, true)));
  ORRERY_TRY(check_outputs(flags));
  return flags;
}

}  // namespace orrery
