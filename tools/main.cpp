// The command line of `orrery`.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <cstdio>

#include "commands.hpp"

namespace orrery::tool {
namespace {

void add_new(CLI::App& app, NewOptions& options, Result<>& outcome) {
  CLI::App& command = *app.add_subcommand("new", "Make a project with a small game and a test");
  command.add_option("FOLDER", options.folder, "A new or empty folder, which names the game")
      ->required();
  command.add_flag("--pure", options.pure, "A pure 3D game, in place of one with entities");
  command.callback([&] { outcome = make_project(options); });
}

void add_dev(CLI::App& app, DevOptions& options, Result<>& outcome) {
  CLI::App& command = *app.add_subcommand(
      "dev", "Build and play a project, and reload it whenever a file is saved");
  command.footer("What follows -- goes to the game: orrery dev -- --seed 7");
  command.add_option("FOLDER", options.folder, "The project (this folder)");
  command.add_option("--build", options.build, "Where to build it (FOLDER/build/dev)");
  command.add_option("--game", options.game, "Which of the project's games");
  command.add_flag("--optimize", options.optimize, "Faster code, and slower reloads");
  command
      .add_option("--again", options.again_seconds, "After a reload, play the last SECONDS again")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.0, 3600.0));
  command
      .add_option("--trail", options.trail,
                  "Draw its path through those seconds: an entity or a draw")
      ->type_name("WHO");
  command.callback([&] { outcome = develop(options); });
}

void add_pack(CLI::App& app, PackOptions& options, Result<>& outcome) {
  CLI::App& command =
      *app.add_subcommand("pack", "Make a folder and an archive of a game, for players");
  command.add_option("SOURCE", options.source, "A project (this folder), or a game that is built");
  command.add_option("-o,--output", options.output, "The folder to make (dist/NAME)");
  command.add_option("--build", options.build, "Where to build a project (SOURCE/build/pack)");
  command.add_option("--game", options.game, "Which of the project's games");
  command.add_flag("--workbench", options.workbench, "Leave the workbench in the project's game");
  command.callback([&] { outcome = pack(options); });
}

void add_lint(CLI::App& app, LintOptions& options, Result<>& outcome) {
  CLI::App& command =
      *app.add_subcommand("lint", "Find what would make a game's play differ between platforms");
  command.add_option("PATH", options.paths, "Folders or files (this folder)");
  command.add_option("--build", options.build, "A CMake tree, for the compiler's flags");
  command.callback([&] { outcome = lint(options); });
}

void add_inspect(CLI::App& app, InspectOptions& options, Result<>& outcome) {
  CLI::App& command =
      *app.add_subcommand("inspect", "Check a file and all that it names, and print what it holds");
  command
      .add_option("FILE", options.file,
                  "A Tiled map, an LDtk project, an Aseprite sheet, a glTF model, a file of "
                  "heights, a save or a replay")
      ->required();
  command
      .add_option("--tick", options.tick, "Of a replay, show the keyframe at or before this tick")
      ->check(CLI::Range(0.0, 1e18));
  command.add_flag("--json", options.json, "Print an asset's facts as one JSON object");
  command
      .add_option_function<std::string>(
          "--encoding",
          [&](const std::string& name) {
            options.encoding = name == "terrarium" ? maps::TileEncoding::terrarium
                                                   : maps::TileEncoding::terrain_rgb;
          },
          "Of a height tile (told from its values)")
      ->transform(CLI::IsMember({"terrarium", "terrain-rgb", "terrain_rgb"}, CLI::ignore_case));
  command.callback([&] { outcome = inspect(options); });
}

void add_diff(CLI::App& app, DiffOptions& options, Result<>& outcome) {
  CLI::App& command =
      *app.add_subcommand("diff", "Say where two saves or replays differ; status 1 if they do");
  command.add_option("A", options.first, "A save or a replay")->required();
  command.add_option("B", options.second, "Another")->required();
  command.add_option("--most", options.most, "How many differences to list (10)")
      ->check(CLI::Range(1, 1'000'000));
  command.callback([&] { outcome = diff(options); });
}

void add_render(CLI::App& app, RenderOptions& options, Result<>& outcome) {
  CLI::App& command =
      *app.add_subcommand("render", "Draw a whole map, sheet or model into a PNG file");
  command
      .add_option("FILE", options.file,
                  "A Tiled map, an LDtk project, an Aseprite sheet or a glTF model")
      ->required();
  command.add_option("OUTPUT", options.output, "The PNG file to write")->required();
  command.add_option("--scale", options.scale, "Pixels of the picture for each of the art (1)");
  command.add_option("--seconds", options.seconds, "The time of the animations (0)");
  command.add_flag("--no-smoothing", options.no_smoothing, "Scale and turn with square pixels");
  command.add_flag("--no-shapes", options.no_shapes, "Leave out the outlines of shape objects");
  command.add_option("--world", options.choice.world, "Of a project, this world (the first)");
  command.add_option("--level", options.choice.levels, "Of a project, only this level; may repeat")
      ->allow_extra_args(false);
  command.add_option("--depth", options.choice.depth, "Of a project, only levels at this depth");
  command.add_option("--tag", options.tag, "Of a sheet, one loop of this tag");
  command.add_option("--clip", options.clip,
                     "Of a model, this animation (with --seconds, the first)");
  command.callback([&] { outcome = render(options); });
}

void add_path(CLI::App& app, PathOptions& options, Result<>& outcome) {
  CLI::App& command = *app.add_subcommand(
      "path", "Print the length of each scenario's shortest path, or -1 if it has none");
  command.add_option("MAP", options.map, "A Moving AI map")->required();
  command.add_option("SCEN", options.scenarios, "Its scenarios")->required();
  command.callback([&] { outcome = print_paths(options); });
}

void add_map(CLI::App& app, MapOptions& options, Result<>& outcome) {
  CLI::App& command = *app.add_subcommand("map", "Make a level from a stretch of the Earth");
  command.add_option("RECIPE", options.recipe, "A YAML file that says where, and what is on it")
      ->required();
  command.add_option("-o,--output", options.output, "The level to write")->required();
  command.add_flag("--flat", options.flat, "Leave out the heights");
  CLI::Option* preview = command.add_option("--preview", options.preview,
                                            "The picture to write (the level's name, with .png)");
  command.add_flag("--no-preview", options.no_preview, "Write no picture")->excludes(preview);
  command.callback([&] { outcome = make_map(options); });
}

void add_relay(CLI::App& app, RelayOptions& options, Result<>& outcome) {
  CLI::App& command =
      *app.add_subcommand("relay", "Join peers who cannot reach each other, by room code");
  command.footer("Games then take --host CODE@ADDRESS:PORT and --join CODE@ADDRESS:PORT.");
  command.add_option("ADDRESS", options.address,
                     "PORT for this machine only (7778), or 0.0.0.0:PORT for all");
  command.callback([&] { outcome = relay(options); });
}

int report(const Error& error) {
  std::fputs(fmt::format("orrery: {}\n", error.text()).c_str(), stderr);
  return error.exit_status();
}

}  // namespace

Result<> print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
    return {};
  return Error{ErrorCode::cannot_write, "cannot write to standard output"};
}

}  // namespace orrery::tool

int main(int count, char** arguments) {
  using namespace orrery;
  CLI::App app("Starts, reloads and packs Orrery games, and reads their assets, saves and replays",
               "orrery");
  app.set_version_flag("--version", "orrery " ORRERY_VERSION);
  app.require_subcommand(0, 1);
  Result<> outcome;
  tool::NewOptions project;
  tool::add_new(app, project, outcome);
  tool::DevOptions dev;
  tool::add_dev(app, dev, outcome);
  if (count > 1 && std::string_view(arguments[1]) == "dev") {
    char** const dashes = std::find(arguments, arguments + count, std::string_view("--"));
    if (dashes != arguments + count) dev.flags.assign(dashes + 1, arguments + count);
    count = static_cast<int>(dashes - arguments);
  }
  tool::PackOptions pack;
  tool::add_pack(app, pack, outcome);
  tool::LintOptions lint;
  tool::add_lint(app, lint, outcome);
  tool::InspectOptions inspect;
  tool::add_inspect(app, inspect, outcome);
  tool::DiffOptions diff;
  tool::add_diff(app, diff, outcome);
  tool::RenderOptions render;
  tool::add_render(app, render, outcome);
  tool::PathOptions paths;
  tool::add_path(app, paths, outcome);
  tool::MapOptions map;
  tool::add_map(app, map, outcome);
  tool::RelayOptions relay;
  tool::add_relay(app, relay, outcome);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& problem) {
    if (problem.get_exit_code() == 0) return app.exit(problem);
    return tool::report({ErrorCode::malformed, fmt::format("{}. See --help.", problem.what())});
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return 2;
  }
  return outcome ? 0 : tool::report(outcome.error());
}
