// One build of a game's code, loaded into the running host.
#pragma once

#include <filesystem>
#include <memory>

#include <orrery/game/game.hpp>

namespace orrery::dev {

class GameModule {
 public:
  /// While two are loaded, `prefer` must be called before either is used.
  static Result<std::shared_ptr<GameModule>> load(const std::filesystem::path& file);
  GameModule(const GameModule&) = delete;
  GameModule& operator=(const GameModule&) = delete;
  /// All that its code made must have gone. The engine then forgets its types.
  ~GameModule();

  [[nodiscard]] Result<Game> define() const;
  /// From now on, names in saves mean its types and not those of `other`, which may be null.
  void prefer(const GameModule* other) const;
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

 private:
  struct Library;
  using Entry = void (*)(std::optional<Game>&);

  GameModule(std::filesystem::path file, Library* library);

  std::filesystem::path file_;
  Library* library_;
  detail::CodeRange code_;
  Entry entry_ = nullptr;
  const char* source_hash_ = "";
};

}  // namespace orrery::dev
