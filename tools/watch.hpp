// Notices that files have changed. It goes by their paths, so it does not matter whether an editor
// writes into a file or puts a new one in its place.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <vector>

namespace orrery::tool {

class Watch {
 public:
  /// All in and below it, but for hidden files, editors' backups, build trees and `except`.
  void set_folder(const std::filesystem::path& folder,
                  std::vector<std::filesystem::path> except = {});
  /// It need not exist yet.
  void add_file(const std::filesystem::path& file);
  /// Of the files in the folder, only those for which this says yes count.
  bool (*counts)(const std::filesystem::path& file) = nullptr;

  /// True once after a change, when two looks in a row have found the same.
  bool has_changed();

 private:
  using Stamp = std::array<std::int64_t, 4>;
  using Stamps = std::map<std::filesystem::path, Stamp>;

  [[nodiscard]] Stamps look() const;

  std::filesystem::path folder_;
  std::vector<std::filesystem::path> except_;
  std::set<std::filesystem::path> files_;
  Stamps latest_;
  bool settling_ = false;
};

}  // namespace orrery::tool
