// What the commands that build a game's project know of it, and of the engine's own place.
#pragma once

#include <filesystem>
#include <string>

#include <orrery/core/result.hpp>

namespace orrery::tool {

/// The folder of this program, where `orrery-host` is too.
std::filesystem::path own_folder();
/// The one that has orrery-config.cmake.
std::filesystem::path package_folder();

/// What one call of orrery_game makes.
struct BuiltGame {
  std::string name;
  std::filesystem::path file;    ///< the program, or under ORRERY_DEV the module
  std::filesystem::path assets;  ///< among the sources
};

/// A game's CMake project, and one folder in which it is built.
struct Project {
  /// It makes the `build` folder, which is FOLDER/build/`usual` unless given.
  static Result<Project> open(const std::string& folder, const std::string& build,
                              std::string_view usual);

  /// The command that configures it, with those options too.
  [[nodiscard]] Result<std::vector<std::string>> configuring(
      const std::vector<std::string>& options) const;
  /// Once it is configured. The name may be empty where there is only one.
  [[nodiscard]] Result<BuiltGame> game(const std::string& name) const;

  std::filesystem::path folder;
  std::filesystem::path tree;
};

std::vector<std::string> lines_of(const std::string& text);

}  // namespace orrery::tool
