#include "dev_build.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include <orrery/core/file.hpp>

namespace orrery::tool {
namespace {

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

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

std::filesystem::path own_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::filesystem::path package_folder() {
  return (own_folder() / ORRERY_PACKAGE_FROM_PROGRAMS).lexically_normal();
}

void DevBuild::run(Step step, const std::vector<std::string>& arguments) {
  step_ = step;
  output_.clear();
  child_.emplace(arguments, Child::Heard::everything);
}

// The engine's examples are folders of its own project, and get a project round them.
Result<std::filesystem::path> DevBuild::source_folder() const {
  ORRERY_TRY_ASSIGN(const std::string lists, read_file(project_ / "CMakeLists.txt"));
  if (!lists.starts_with("orrery_game(")) return project_;
  std::filesystem::path wrapper = tree_ / "wrapper";
  std::error_code ignored;
  std::filesystem::create_directories(wrapper, ignored);
  ORRERY_TRY(write_file(
      wrapper / "CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.22)\nproject(example LANGUAGES CXX)\n"
      "find_package(orrery REQUIRED)\nadd_subdirectory(\"${ORRERY_EXAMPLE}\" example)\n"));
  return wrapper;
}

Result<> DevBuild::start() {
  if (configured_) {
    run(Step::compile, {"ninja", "-C", tree_, game_.name});
    return {};
  }
  ORRERY_TRY_ASSIGN(const std::filesystem::path source, source_folder());
  std::error_code ignored;
  std::filesystem::remove_all(tree_ / "orrery-games", ignored);
  run(Step::configure,
      {"cmake", "-G", "Ninja", "-S", source, "-B", tree_, "--no-warn-unused-cli", "-DORRERY_DEV=ON",
       "-Dorrery_DIR=" + package_folder().string(), "-DORRERY_EXAMPLE=" + project_.string(),
       "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_BUILD_TYPE=Dev",
       std::string("-DCMAKE_CXX_FLAGS_DEV=") + (options_.optimize ? "-O2 -g1" : "-O0 -g1")});
  return {};
}

Result<> DevBuild::choose_game() {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(tree_ / "orrery-games", absent))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  const auto refuse = [&](std::string why) {
    return Error{ErrorCode::not_found, std::move(why), {(project_ / "CMakeLists.txt").string()}};
  };
  if (names.empty())
    return refuse("this project has no game. It needs find_package(orrery) and orrery_game().");
  if (options_.game.empty() && names.size() > 1)
    return refuse(fmt::format("this project has several games. Choose with --game: {}.",
                              fmt::join(names, ", ")));
  const std::string name = options_.game.empty() ? names[0] : options_.game;
  if (std::ranges::count(names, name) == 0) return refuse(unknown_name("game", name, names));
  ORRERY_TRY_ASSIGN(const std::string text, read_file(tree_ / "orrery-games" / name));
  std::vector<std::string> lines = lines_of(text);
  lines.resize(2);
  game_ = {name, lines[0], lines[1]};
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
        !line.substr(indent.size()).starts_with((tree_ / "").string()))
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
  outcome_ = {*status == 0, *status == 0 ? "" : for_a_screen(said, project_)};
  if (step_ == Step::configure && *status != 0) return std::optional(outcome_);
  ORRERY_TRY(choose_game());
  configured_ = true;
  if (step_ == Step::configure) {
    ORRERY_TRY(start());
  } else {
    run(Step::list_sources, {"ninja", "-C", tree_, "-t", "deps"});
  }
  return std::optional<Outcome>();
}

}  // namespace orrery::tool
