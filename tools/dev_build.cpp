#include "dev_build.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace orrery::tool {
namespace {

/// Without Ninja's progress and the commands that it ran.
std::vector<std::string> said_by_compiler(const std::string& output) {
  std::vector<std::string> said;
  bool is_command = false;
  for (const std::string& line : lines_of(output)) {
    const bool skipped =
        is_command || line.starts_with('[') || line.starts_with("-- ") ||
        line.starts_with("Not searching for unused") || line.starts_with("ninja: Entering") ||
        line.starts_with("ninja: no work") || line.starts_with("ninja: build stopped");
    is_command = line.starts_with("FAILED: ");
    if (!skipped && !is_command) said.push_back(line);
  }
  return said;
}

std::string for_a_screen(const std::vector<std::string>& said,
                         const std::filesystem::path& project) {
  constexpr std::size_t most_lines = 6;
  constexpr std::size_t longest_line = 300;
  std::vector<std::string> shown;
  for (const std::string& line : said) {
    const auto has = [&](const char* words) { return line.find(words) != std::string::npos; };
    if (has("error: ") || has("undefined reference") || has("required from here"))
      shown.push_back(line);
  }
  if (shown.empty())
    std::ranges::copy_if(said, std::back_inserter(shown),
                         [](const std::string& line) { return !line.empty(); });
  std::string text = "The build failed, and the old code goes on.";
  for (std::string& line : std::span(shown).first(std::min(shown.size(), most_lines))) {
    if (const std::string prefix = (project / "").string(); line.starts_with(prefix))
      line.erase(0, prefix.size());
    text += "\n" + line.substr(0, longest_line);
  }
  return shown.size() > most_lines ? text + "\nThe terminal has the rest." : text;
}

}  // namespace

void DevBuild::run(Step step, const std::vector<std::string>& arguments) {
  step_ = step;
  output_.clear();
  child_.emplace(arguments, Child::Heard::everything);
}

Result<> DevBuild::start() {
  if (configured_) {
    run(Step::compile, {"ninja", "-C", project_.tree, game_.name});
    return {};
  }
  ORRERY_TRY_ASSIGN(
      const auto configure,
      project_.configuring(
          {"-DORRERY_DEV=ON", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_BUILD_TYPE=Dev",
           std::string("-DCMAKE_CXX_FLAGS_DEV=") + (options_.optimize ? "-O2 -g1" : "-O0 -g1")}));
  run(Step::configure, configure);
  return {};
}

void DevBuild::read_sources() {
  constexpr std::string_view indent = "    ";
  std::set<std::string> seen;
  sources_.clear();
  for (const std::string& line : lines_of(output_)) {
    if (!line.starts_with("    /") || line.starts_with("    /usr/") || !seen.insert(line).second)
      continue;
    // A change of the engine's own headers needs a new host.
    if (line.find("/src/orrery/") == std::string::npos &&
        line.find("/include/orrery/") == std::string::npos &&
        !line.substr(indent.size()).starts_with((project_.tree / "").string()))
      sources_.emplace_back(line.substr(indent.size()));
  }
}

Result<std::optional<DevBuild::Outcome>> DevBuild::poll() {
  const std::optional<int> status = child_->status();
  output_ += child_->take_output();
  if (!status) return std::optional<Outcome>();
  child_.reset();
  if (step_ == Step::list_sources) {
    read_sources();
    return std::optional(outcome_);
  }
  const std::vector<std::string> said = said_by_compiler(output_);
  for (const std::string& line : said) std::fputs((line + "\n").c_str(), stderr);
  outcome_ = {*status == 0, *status == 0 ? "" : for_a_screen(said, project_.folder)};
  if (step_ == Step::configure && *status != 0) return std::optional(outcome_);
  ORRERY_TRY_ASSIGN(game_, project_.game(options_.game));
  configured_ = true;
  if (step_ == Step::configure) {
    ORRERY_TRY(start());
  } else {
    run(Step::list_sources, {"ninja", "-C", project_.tree, "-t", "deps"});
  }
  return std::optional<Outcome>();
}

}  // namespace orrery::tool
