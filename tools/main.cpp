// The command line of `orrery`.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <cstdio>

#include "commands.hpp"

namespace orrery::tool {
namespace {

void add_inspect(CLI::App& app, InspectOptions& options, Result<>& outcome) {
  CLI::App& command =
      *app.add_subcommand("inspect", "Check an asset and all that it names, and print its facts");
  command.add_option("FILE", options.file, "A Tiled map, in TMX or JSON")->required();
  command.add_flag("--json", options.json, "Print the facts as one JSON object");
  command.callback([&] { outcome = inspect(options); });
}

void add_render(CLI::App& app, RenderOptions& options, Result<>& outcome) {
  CLI::App& command = *app.add_subcommand("render", "Draw a whole map into a PNG file");
  command.add_option("MAP", options.map, "A Tiled map, in TMX or JSON")->required();
  command.add_option("OUTPUT", options.output, "The PNG file to write")->required();
  command.add_option("--scale", options.scale, "Pixels of the picture for each of the map (1)");
  command.add_option("--seconds", options.seconds, "The time of the animations (0)");
  command.add_flag("--no-smoothing", options.no_smoothing, "Scale and turn with square pixels");
  command.add_flag("--no-shapes", options.no_shapes, "Leave out the outlines of shape objects");
  command.callback([&] { outcome = render(options); });
}

int report(const Error& error) {
  std::fputs(fmt::format("orrery: {}\n", error.text()).c_str(), stderr);
  return error.exit_status();
}

}  // namespace
}  // namespace orrery::tool

int main(int count, char** arguments) {
  using namespace orrery;
  CLI::App app("Tools for the assets of Orrery games", "orrery");
  app.set_version_flag("--version", "orrery " ORRERY_VERSION);
  app.require_subcommand(0, 1);
  Result<> outcome;
  tool::InspectOptions inspect;
  tool::add_inspect(app, inspect, outcome);
  tool::RenderOptions render;
  tool::add_render(app, render, outcome);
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
