#include "watch.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

namespace orrery::tool {
namespace {

std::array<std::int64_t, 4> stamp_of(const std::filesystem::path& file) {
  struct stat facts{};
  if (stat(file.c_str(), &facts) != 0) return {};
  return {facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, facts.st_size,
          static_cast<std::int64_t>(facts.st_ino)};
}

bool is_litter(const std::string& name) {
  return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') ||
         name.ends_with(".swp") || name.ends_with(".tmp");
}

}  // namespace

void Watch::set_folder(const std::filesystem::path& folder,
                       std::vector<std::filesystem::path> except) {
  if (folder == folder_ && except == except_) return;
  const Stamps before = look();
  folder_ = folder;
  except_ = std::move(except);
  settling_ = settling_ || before != latest_;
  latest_ = look();
}

void Watch::add_file(const std::filesystem::path& file) {
  if (files_.insert(file).second) latest_.try_emplace(file, stamp_of(file));
}

Watch::Stamps Watch::look() const {
  namespace fs = std::filesystem;
  Stamps stamps;
  std::error_code problem;
  constexpr auto how = fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator next(folder_, how, problem), end; !problem && next != end;
       next.increment(problem)) {
    const fs::path& path = next->path();
    std::error_code gone;
    const bool is_left_out =
        is_litter(path.filename().string()) || std::ranges::count(except_, path) != 0;
    if (next->is_directory(gone)) {
      if (is_left_out || fs::exists(path / "CMakeCache.txt", gone))
        next.disable_recursion_pending();
    } else if (!is_left_out && (counts == nullptr || counts(path))) {
      stamps[path] = stamp_of(path);
    }
  }
  for (const fs::path& file : files_) stamps[file] = stamp_of(file);
  return stamps;
}

bool Watch::has_changed() {
  Stamps now = look();
  const bool moved = now != latest_;
  latest_ = std::move(now);
  return std::exchange(settling_, moved) && !moved;
}

}  // namespace orrery::tool
