// The subcommands of `orrery`. Each has a file of its own, and main.cpp gives it its flags.
#pragma once

#include <string>

#include <orrery/assets/ldtk/map.hpp>
#include <orrery/core/result.hpp>
#include <orrery/saves/detail/file_kind.hpp>

#include "map/height_file.hpp"

namespace orrery::tool {

struct InspectOptions {
  std::string file;
  bool json = false;
  std::optional<std::uint64_t> tick;  ///< of a replay's keyframe
  std::optional<maps::TileEncoding> encoding;
};
Result<> inspect(const InspectOptions& options);
/// What `inspect` prints for a save or a replay.
Result<std::string> saved_json(const InspectOptions& options, FileKind kind);

struct DiffOptions {
  std::string first;
  std::string second;
  std::size_t most = 10;
};
/// Fails with status 1 if they differ.
Result<> diff(const DiffOptions& options);

struct PathOptions {
  std::string map;
  std::string scenarios;
};
Result<> print_paths(const PathOptions& options);

struct MapOptions {
  std::string recipe;
  std::string output;
  std::string preview;
  bool no_preview = false;
  bool flat = false;
};
Result<> make_map(const MapOptions& options);

struct RelayOptions {
  std::string address = "7778";
};
/// It ends only with an error.
Result<> relay(const RelayOptions& options);

Result<> print(std::string_view text);

struct NewOptions {
  std::string folder;
  bool pure = false;
};
Result<> make_project(const NewOptions& options);

struct DevOptions {
  std::string folder = ".";
  std::string build;
  std::string game;
  bool optimize = false;
  float again_seconds = 0;
  std::string trail;
  std::vector<std::string> flags;  ///< the game's own
};
/// Until the game's window is closed.
Result<> develop(const DevOptions& options);

struct PackOptions {
  std::string source = ".";  ///< a project's folder, or a program
  std::string output;
  std::string build;
  std::string game;
  bool workbench = false;
};
Result<> pack(const PackOptions& options);

struct LintOptions {
  std::vector<std::string> paths{"."};
  std::string build;
};
/// It returns only if it cannot start. The exit status is the lint's.
Result<> lint(const LintOptions& options);

struct RenderOptions {
  std::string file;
  std::string output;
  float scale = 1;
  double seconds = 0;
  bool no_smoothing = false;
  bool no_shapes = false;
  LevelChoice choice;
  std::string tag;   ///< of a sheet
  std::string clip;  ///< of a model
};
Result<> render(const RenderOptions& options);

}  // namespace orrery::tool
