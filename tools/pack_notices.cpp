// The licence notices of a packed game, from Debian's record of each package.
#include <algorithm>
#include <array>
#include <regex>

#include <orrery/core/file.hpp>
#include <orrery/core/log.hpp>

#include "pack.hpp"
#include "project.hpp"

namespace orrery::tool {
namespace {

constexpr std::string_view engine_licence =
#include <licence.text>
    ;

/// What may be compiled into a program, so that the loader knows nothing of it.
constexpr std::array built_in{"fonts-dejavu-core", "fonts-droid-fallback", "fonts-inter",
                              "libcli11-dev",      "libimgui-dev",         "libvulkan-volk-dev",
                              "libxxhash-dev",     "nlohmann-json3-dev"};
constexpr std::string_view boost_header = "/usr/include/boost/pfr.hpp";

/// For each of those files that a package owns, its name. dpkg knows a file by only one of the
/// paths that lead to it.
std::map<std::string, std::string> packages_of(const std::vector<std::filesystem::path>& files) {
  std::vector<std::string> command{"dpkg-query", "--search", "--"};
  std::map<std::string, std::string> asked_for;
  for (const std::filesystem::path& file : files) {
    std::error_code absent;
    const std::string real = std::filesystem::canonical(file, absent);
    if (!real.starts_with("/usr/")) continue;
    for (const std::string& path : {real, real.substr(4)}) {
      asked_for[path] = file;
      command.push_back(path);
    }
  }
  std::map<std::string, std::string> packages;
  for (const std::string& line : lines_of(run_to_end(command).output)) {
    const auto file = asked_for.find(line.substr(std::min(line.find(": ") + 2, line.size())));
    if (file != asked_for.end()) packages[file->second] = line.substr(0, line.find_first_of(":,"));
  }
  return packages;
}

/// LICENSE-MIT, COPYING.LESSER and credits.md are; credits.cpp and license-keys.txt are not.
bool is_notice(const std::filesystem::path& path) {
  const std::string name = path.filename();
  if (std::filesystem::is_directory(path)) return name == "LICENSES" || name == "LICENCES";
  const std::regex notice(
      "((LICEN[CS]E|COPYING|NOTICE|CREDITS)[-._A-Z0-9]*|[Ll]icen[cs]e|[Cc]opying|[Nn]otice|"
      "[Cc]redits)(\\.txt|\\.md)?");
  return std::regex_match(name, notice);
}

}  // namespace

Result<> pack_notices(const Libraries& libraries, const std::filesystem::path& project,
                      const std::filesystem::path& pack) {
  namespace fs = std::filesystem;
  const fs::path folder = pack / "licences";
  fs::create_directories(folder);
  ORRERY_TRY(write_file(folder / "orrery.txt", engine_licence));
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(project, absent)) {
    if (!is_notice(entry)) continue;
    fs::copy(entry, pack / entry.path().filename(), fs::copy_options::recursive);
    notify("The pack has the project's {}.", entry.path().filename().string());
  }

  std::vector<fs::path> files{boost_header};
  for (const auto& [name, file] : libraries) files.push_back(file);
  std::map<std::string, std::string> owners = packages_of(files);
  std::map<std::string, std::vector<std::string>> contents;
  for (const char* package : built_in) contents[package];
  if (const auto boost = owners.find(std::string(boost_header)); boost != owners.end())
    contents[boost->second];
  for (const auto& [name, file] : libraries) contents[owners[file]].push_back(name);

  std::vector<std::string> query{"dpkg-query", "--show",
                                 "--showformat=${Package} ${source:Package} ${source:Version}\\n"};
  for (const auto& [package, names] : contents) query.push_back(package);
  std::map<std::string, std::string> sources;
  for (const std::string& line : lines_of(run_to_end(query).output))
    sources[line.substr(0, line.find(' '))] = line.substr(line.find(' ') + 1);

  std::string index =
      "This game is made with Orrery (orrery.txt) and with the packages below. Each has its "
      "notice\n"
      "in PACKAGE.txt. Where that names /usr/share/common-licenses, see the folder common.\n"
      "A line has a package, its source package and version, and its files in ../lib.\n\n";
  std::vector<std::string> unknown;
  std::string all_text;
  for (const auto& [package, names] : contents) {
    const Result<std::string> notice =
        read_file(fs::path("/usr/share/doc") / package / "copyright");
    if (package.empty() || !notice) {
      unknown.insert(unknown.end(), names.begin(), names.end());
      if (names.empty()) unknown.push_back(package);
      continue;
    }
    ORRERY_TRY(write_file(folder / (package + ".txt"), *notice));
    all_text += *notice;
    index += fmt::format("{} ({}): {}\n", package, sources[package],
                         names.empty() ? "built in" : fmt::to_string(fmt::join(names, ", ")));
  }
  for (const auto& entry : fs::directory_iterator("/usr/share/common-licenses", absent)) {
    if (all_text.find(entry.path().string()) == std::string::npos) continue;
    fs::create_directories(folder / "common");
    fs::copy_file(entry, folder / "common" / entry.path().filename());
  }
  if (!unknown.empty())
    notify("This system has no licence notice for {}. See to those yourself.",
           fmt::join(unknown, ", "));
  return write_file(folder / "INDEX.txt", index);
}

}  // namespace orrery::tool
