#include "project.hpp"

#include <algorithm>
#include <sstream>

#include <orrery/core/file.hpp>

namespace orrery::tool {

namespace fs = std::filesystem;

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

fs::path own_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

fs::path package_folder() {
  return (own_folder() / ORRERY_PACKAGE_FROM_PROGRAMS).lexically_normal();
}

Result<Project> Project::open(const std::string& folder, const std::string& build,
                              std::string_view usual) {
  std::error_code problem;
  Project project{fs::weakly_canonical(fs::absolute(folder, problem), problem)};
  if (!fs::exists(project.folder / "CMakeLists.txt", problem))
    return Error{ErrorCode::not_found,
                 "there is no CMakeLists.txt here. `orrery new FOLDER` makes a project.",
                 {folder}};
  project.tree = fs::weakly_canonical(
      build.empty() ? project.folder / "build" / usual : fs::absolute(build), problem);
  fs::create_directories(project.tree, problem);
  if (!problem) return project;
  return Error{ErrorCode::cannot_write,
               "cannot make the folder: " + problem.message(),
               {project.tree.string()}};
}

Result<std::vector<std::string>> Project::configuring(
    const std::vector<std::string>& options) const {
  std::error_code ignored;
  fs::remove_all(tree / "orrery-games", ignored);
  ORRERY_TRY_ASSIGN(const std::string lists, read_file(folder / "CMakeLists.txt"));
  fs::path source = folder;
  // The engine's examples are folders of its own project, and get a project round them.
  if (lists.starts_with("orrery_game(")) {
    fs::create_directories(source = tree / "wrapper", ignored);
    ORRERY_TRY(write_file(
        source / "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.22)\nproject(example LANGUAGES CXX)\n"
        "find_package(orrery REQUIRED)\nadd_subdirectory(\"${ORRERY_EXAMPLE}\" example)\n"));
  }
  std::vector<std::string> words{"cmake",
                                 "-G",
                                 "Ninja",
                                 "-S",
                                 source,
                                 "-B",
                                 tree,
                                 "--no-warn-unused-cli",
                                 "-Dorrery_DIR=" + package_folder().string(),
                                 "-DORRERY_EXAMPLE=" + folder.string()};
  words.insert(words.end(), options.begin(), options.end());
  return words;
}

Result<BuiltGame> Project::game(const std::string& name) const {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(tree / "orrery-games", absent))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  const auto refuse = [&](std::string why) {
    return Error{ErrorCode::not_found, std::move(why), {(folder / "CMakeLists.txt").string()}};
  };
  if (names.empty())
    return refuse("this project has no game. It needs find_package(orrery) and orrery_game().");
  if (name.empty() && names.size() > 1)
    return refuse(fmt::format("this project has several games. Choose with --game: {}.",
                              fmt::join(names, ", ")));
  const std::string chosen = name.empty() ? names[0] : name;
  if (std::ranges::count(names, chosen) == 0) return refuse(unknown_name("game", chosen, names));
  ORRERY_TRY_ASSIGN(const std::string text, read_file(tree / "orrery-games" / chosen));
  std::vector<std::string> lines = lines_of(text);
  lines.resize(2);
  return BuiltGame{chosen, lines[0], lines[1]};
}

}  // namespace orrery::tool
