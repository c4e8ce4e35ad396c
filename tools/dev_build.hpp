// The build of a game's project as a module, with CMake and Ninja.
#pragma once

#include <filesystem>

#include <orrery/core/detail/child.hpp>
#include "commands.hpp"
#include "project.hpp"

namespace orrery::tool {

class DevBuild {
 public:
  struct Outcome {
    bool built = false;
    std::string errors;  ///< a few lines, for a screen
  };

  DevBuild(const DevOptions& options, Project project)
      : options_(options), project_(std::move(project)) {}

  Result<> start();
  [[nodiscard]] bool is_running() const { return child_.has_value(); }
  /// Empty while it goes on. It prints what the compiler said. It fails if the project has no game,
  /// or several and none was chosen.
  Result<std::optional<Outcome>> poll();

  /// Once it is configured.
  [[nodiscard]] const BuiltGame& game() const { return game_; }
  /// What the compiler has read, apart from the system's files and the build's own.
  [[nodiscard]] const std::vector<std::filesystem::path>& sources() const { return sources_; }

 private:
  enum class Step { configure, compile, list_sources };

  void run(Step step, const std::vector<std::string>& arguments);
  void read_sources();

  const DevOptions& options_;
  Project project_;
  bool configured_ = false;
  BuiltGame game_;
  std::vector<std::filesystem::path> sources_;
  Step step_ = Step::configure;
  std::optional<Child> child_;
  std::string output_;
  Outcome outcome_;
};

}  // namespace orrery::tool
