// The build of a game's project as a module, with CMake and Ninja.
#pragma once

#include <filesystem>

#include <orrery/core/child.hpp>
#include "commands.hpp"

namespace orrery::tool {

/// The folder of this program, where `orrery-host` is too.
std::filesystem::path own_folder();
/// The one that has orrery-config.cmake.
std::filesystem::path package_folder();

class DevBuild {
 public:
  struct Game {
    std::string name;
    std::filesystem::path module;
    std::filesystem::path assets;
  };
  struct Outcome {
    bool built = false;
    std::string errors;  ///< a few lines, for a screen
  };

  DevBuild(const DevOptions& options, std::filesystem::path project, std::filesystem::path tree)
      : options_(options), project_(std::move(project)), tree_(std::move(tree)) {}

  Result<> start();
  [[nodiscard]] bool is_running() const { return child_.has_value(); }
  /// Empty while it goes on. It prints what the compiler said. It fails if the project has no game,
  /// or several and none was chosen.
  Result<std::optional<Outcome>> poll();

  /// Once it is configured.
  [[nodiscard]] const Game& game() const { return game_; }
  /// What the compiler has read, apart from the system's files and the build's own.
  [[nodiscard]] const std::vector<std::filesystem::path>& sources() const { return sources_; }

 private:
  enum class Step { configure, compile, list_sources };

  Result<std::filesystem::path> source_folder() const;
  Result<> choose_game();
  void run(Step step, const std::vector<std::string>& arguments);
  void read_sources();

  const DevOptions& options_;
  std::filesystem::path project_;
  std::filesystem::path tree_;
  bool configured_ = false;
  Game game_;
  std::vector<std::filesystem::path> sources_;
  Step step_ = Step::configure;
  std::optional<Child> child_;
  std::string output_;
  Outcome outcome_;
};

}  // namespace orrery::tool
