// Saves by name, in the folder where the platform keeps a user's data.
#pragma once

#include <orrery/saves/save.hpp>

namespace orrery {

struct SaveSlot {
  std::string name;
  std::filesystem::path path;
  Result<SaveInfo> info;  ///< an error if the file is damaged
};

/// A slot's name is any text. Its file's name has other characters than a-z, 0-9, - and _ written
/// as %XX, so that it stays in the folder and means the same on every file system.
class SaveSlots {
 public:
  /// $XDG_DATA_HOME/orrery/TITLE, or ~/.local/share/orrery/TITLE, with the title written likewise.
  static Result<SaveSlots> of_user(std::string_view game_title);
  explicit SaveSlots(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Fails if the name is empty or too long for a file's.
  [[nodiscard]] Result<std::filesystem::path> path_of(std::string_view slot) const;
  /// The same, after making the folder.
  [[nodiscard]] Result<std::filesystem::path> prepare(std::string_view slot) const;

  Result<> save(const RunningGame& game, std::string_view slot, const View* view = nullptr) const;
  Result<Loaded> load(RunningGame& game, std::string_view slot) const;
  /// Replaces another file of the folder, such as the settings, whole or not at all.
  Result<> store_beside(std::string_view file, std::string_view bytes) const;
  /// The newest first.
  [[nodiscard]] std::vector<SaveSlot> list() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace orrery
