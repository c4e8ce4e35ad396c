// A game's files, each loaded once and shared by whoever asks: a spawn function and a painter see
// the same map. Assets never change while loaded and are not simulation state.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <tuple>

#include <orrery/core/file.hpp>
#include <orrery/core/result.hpp>
#include <orrery/core/type.hpp>

namespace orrery {

/// Systems get it as `Service<Assets>`, and scene functions from `Scenes::assets()`.
class Assets {
 public:
  explicit Assets(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Where a file is. A path that is absolute or starts with "./" or "../" stays as it is. Any
  /// other is looked for in the game's asset folder first.
  [[nodiscard]] std::filesystem::path find(const std::filesystem::path& file) const {
    if (!file.empty() && (*file.begin() == "." || *file.begin() == "..")) return file;
    std::error_code ignored;
    return std::filesystem::exists(folder_ / file, ignored) ? folder_ / file : file;
  }

  /// `assets.load("level.tmx", load_tiled)`. The loader takes a path and gives a Result. It is
  /// a function, or a lambda that captures nothing; each loader has its own copy of a file.
  template <class Loader, class T = std::remove_cvref_t<
                              decltype(*std::declval<Loader>()(std::filesystem::path()))>>
  Result<std::shared_ptr<const T>> load(const std::filesystem::path& file, Loader loader) {
    std::uintptr_t function = 0;
    if constexpr (std::is_pointer_v<Loader>) {
      function = reinterpret_cast<std::uintptr_t>(loader);
    } else {
      static_assert(std::is_empty_v<Loader>,
                    "A loader captures nothing, because what it gives is kept by path alone.");
    }
    std::shared_ptr<const void>& kept = loaded_[{detail::slot_of<Loader>(), function, file}];
    if (!kept) {
      const ReadDigest digest;
      auto read = loader(find(file));
      files_.insert(digest.paths().begin(), digest.paths().end());
      ORRERY_TRY_ASSIGN(T asset, std::move(read));
      content_.try_emplace(file.generic_string(), digest.hash());
      kept = std::make_shared<const T>(std::move(asset));
    }
    return std::static_pointer_cast<const T>(kept);
  }

  /// For each path that was loaded, a hash of all that its loader got from `read_file`. A replay
  /// keeps these, to tell when it is played with other content.
  [[nodiscard]] const std::map<std::string, std::uint64_t>& content() const { return content_; }
  /// Every file that a loader has read or tried to.
  [[nodiscard]] const std::set<std::filesystem::path>& files() const { return files_; }

 private:
  std::map<std::string, std::uint64_t> content_;
  std::set<std::filesystem::path> files_;
  std::filesystem::path folder_;
  using Key = std::tuple<detail::Slot, std::uintptr_t, std::filesystem::path>;
  std::map<Key, std::shared_ptr<const void>> loaded_;
};

}  // namespace orrery
