// A pack's list of its own files, by which a later one knows what it may replace.
#include <set>

#include <orrery/core/file.hpp>

#include "pack.hpp"
#include "project.hpp"

namespace orrery::tool {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view contents_file = "bin/CONTENTS.txt";

std::set<std::string> paths_in(const fs::path& folder) {
  std::set<std::string> paths;
  for (const fs::path& path : fs::recursive_directory_iterator(folder))
    paths.insert(path.lexically_relative(folder));
  paths.erase(std::string(contents_file));
  return paths;
}

Error refusal(const fs::path& path) {
  return {ErrorCode::cannot_write,
          "this is there already, and is of no earlier pack. Move it, or name another --output.",
          {path.string()}};
}

}  // namespace

Result<> write_contents(const fs::path& pack) {
  return write_file(pack / contents_file, fmt::format("{}\n", fmt::join(paths_in(pack), "\n")));
}

Result<> check_replaceable(const fs::path& folder, const fs::path& archive) {
  if (fs::exists(folder)) {
    if (!fs::is_directory(folder)) return refusal(folder);
    std::set<std::string> others = paths_in(folder);
    if (const Result<std::string> listed = read_file(folder / contents_file)) {
      for (const std::string& path : lines_of(*listed)) others.erase(path);
    }
    if (!others.empty()) return refusal(folder / *others.begin());
  }
  if (fs::exists(archive) && run_to_end({"tar", "--list", "--force-local", "--no-unquote", "--file",
                                         archive, "--", folder.filename() / contents_file})
                                     .status != 0)
    return refusal(archive);
  return {};
}

}  // namespace orrery::tool
