// `orrery new`: writes a starter project. Its files are those of tools/starters.
#include <algorithm>
#include <array>

#include <orrery/codec/json.hpp>
#include <orrery/core/file.hpp>

#include "commands.hpp"
#include "project.hpp"

namespace orrery::tool {
namespace {

struct StarterFile {
  std::string_view starter;
  std::string_view path;
  std::string_view text;
};

const std::vector<StarterFile> starter_files{
#include <starters.text>
};

/// A name that CMake, a C++ string and a file system all take as it is.
std::string target_name_for(const std::filesystem::path& folder) {
  std::string name;
  for (const char letter : folder.filename().string()) {
    const bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                          (letter >= '0' && letter <= '9');
    if (is_plain || (!name.empty() && name.back() != '_')) name += is_plain ? letter : '_';
  }
  if (name.ends_with('_')) name.pop_back();
  constexpr std::array taken{"",           "all",           "clean",   "test",
                             "install",    "help",          "package", "orrery",
                             "edit_cache", "rebuild_cache", "dev",     "Testing",
                             "CMakeFiles", "bin",           "lib",     "licences"};
  return std::ranges::count(taken, name) == 0 ? name : name.empty() ? "game" : name + "_game";
}

std::string replaced(std::string text, std::string_view word, const std::string& by) {
  for (std::size_t at = text.find(word); at != std::string::npos;
       at = text.find(word, at + by.size()))
    text.replace(at, word.size(), by);
  return text;
}

}  // namespace

Result<> make_project(const NewOptions& options) {
  namespace fs = std::filesystem;
  std::error_code problem;
  fs::path folder = fs::absolute(options.folder, problem).lexically_normal();
  if (!folder.has_filename()) folder = folder.parent_path();
  const auto is_in_the_way = [](const fs::directory_entry& entry) {
    return entry.path().filename() != ".git";
  };
  if (fs::exists(folder, problem) &&
      (!fs::is_directory(folder, problem) ||
       std::ranges::any_of(fs::directory_iterator(folder, problem), is_in_the_way)))
    return Error{ErrorCode::cannot_write,
                 "this is there already. Name a new folder, or an empty one.",
                 {options.folder}};
  fs::create_directories(folder / "assets" / "meshes", problem);
  if (problem)
    return Error{
        ErrorCode::cannot_write, "cannot make the folder: " + problem.message(), {options.folder}};

  const std::string name = target_name_for(folder);
  for (const auto& [starter, path, text] : starter_files) {
    if (starter != (options.pure ? "pure" : "ecs")) continue;
    ORRERY_TRY(write_file(folder / path, replaced(std::string(text), "starter", name)));
  }
  ORRERY_TRY(write_file(folder / ".gitignore", "/build/\n/dist/\n/CMakeUserPresets.json\n"));
  ORRERY_TRY(write_file(folder / "assets" / "meshes" / ".gitkeep", ""));
  const std::string presets = R"({{
  "version": 3,
  "configurePresets": [
    {{
      "name": "release",
      "generator": "Ninja",
      "binaryDir": "${{sourceDir}}/build/release",
      "cacheVariables": {{ "CMAKE_BUILD_TYPE": "Release", "orrery_DIR": {} }}
    }}
  ]
}}
)";
  ORRERY_TRY(
      write_file(folder / "CMakeUserPresets.json",
                 fmt::format(fmt::runtime(presets), json_string(package_folder().string()))));
  return print(fmt::format(
      "Made {}. In that folder:\n"
      "  orrery dev    plays it, and reloads it as you save\n"
      "  orrery pack   makes a folder and an archive for players\n"
      "  cmake --preset release && cmake --build build/release && ctest --test-dir build/release\n"
      "                builds the program and runs its test\n",
      folder.string()));
}

}  // namespace orrery::tool
