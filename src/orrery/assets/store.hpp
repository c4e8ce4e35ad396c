// A game's files, each loaded once and shared by whoever asks: a spawn function and a painter see
// the same map. Assets never change while loaded and are not simulation state.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include <orrery/core/result.hpp>
#include <orrery/core/type.hpp>

namespace orrery {

/// Systems get it as `Service<Assets>`, and scene functions from `Scenes::assets()`.
class Assets {
 public:
  explicit Assets(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

  /// Where a file is: in the game's asset folder if it is there, and otherwise as given, so that a
  /// path from the command line works too.
  [[nodiscard]] std::filesystem::path find(const std::filesystem::path& file) const {
    std::error_code ignored;
    return std::filesystem::exists(folder_ / file, ignored) ? folder_ / file : file;
  }

  /// `assets.load("level.tmx", load_tiled)`. The loader takes a path and gives a Result.
  template <class Loader, class T = std::remove_cvref_t<
                              decltype(*std::declval<Loader>()(std::filesystem::path()))>>
  Result<std::shared_ptr<const T>> load(const std::filesystem::path& file, Loader loader) {
    std::shared_ptr<const void>& kept = loaded_[{detail::slot_of<T>(), file}];
    if (!kept) {
      ORRERY_TRY_ASSIGN(T asset, loader(find(file)));
      kept = std::make_shared<const T>(std::move(asset));
    }
    return std::static_pointer_cast<const T>(kept);
  }

 private:
  std::filesystem::path folder_;
  std::map<std::pair<detail::Slot, std::filesystem::path>, std::shared_ptr<const void>> loaded_;
};

}  // namespace orrery
