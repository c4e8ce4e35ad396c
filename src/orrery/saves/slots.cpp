#include <orrery/saves/slots.hpp>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include <orrery/saves/detail/disk.hpp>

namespace orrery {
namespace {

constexpr std::string_view slot_extension = ".save";

std::string escape_name(std::string_view name, bool keep_capitals) {
  std::string escaped;
  for (const char letter : name) {
    const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                       letter == '-' || letter == '_' ||
                       (keep_capitals && letter >= 'A' && letter <= 'Z');
    escaped +=
        plain ? std::string{letter} : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return escaped;
}

std::string unescape_name(std::string_view escaped) {
  std::string name;
  for (std::size_t i = 0; i < escaped.size(); ++i) {
    unsigned char letter = escaped[i];
    const char* digits = escaped.data() + i + 1;
    if (letter == '%' && i + 2 < escaped.size() &&
        std::from_chars(digits, digits + 2, letter, 16).ptr == digits + 2) {
      i += 2;
    }
    name += static_cast<char>(letter);
  }
  return name;
}

/// Empty unless the variable holds an absolute path.
std::filesystem::path folder_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && std::filesystem::path(value).is_absolute() ? value : "";
}

}  // namespace

Result<SaveSlots> SaveSlots::of_user(std::string_view game_title) {
  std::filesystem::path data = folder_in("XDG_DATA_HOME");
  if (data.empty() && !folder_in("HOME").empty()) data = folder_in("HOME") / ".local/share";
  if (data.empty()) {
    return Error{ErrorCode::not_found, "there is no folder for saves. Set HOME or XDG_DATA_HOME."};
  }
  return SaveSlots(data / "orrery" / escape_name(game_title, true));
}

Result<std::filesystem::path> SaveSlots::path_of(std::string_view slot) const {
  constexpr std::size_t longest = 240;
  const std::string file = escape_name(slot, false);
  if (file.empty() || file.size() > longest) {
    return Error{ErrorCode::malformed,
                 fmt::format("a slot's name has 1 to {} bytes, and \"{:.80}\" has {}.", longest / 3,
                             slot, slot.size())};
  }
  return folder_ / (file + std::string(slot_extension));
}

Result<std::filesystem::path> SaveSlots::prepare(std::string_view slot) const {
  ORRERY_TRY_ASSIGN(std::filesystem::path path, path_of(slot));
  std::error_code problem;
  std::filesystem::create_directories(folder_, problem);
  if (!problem) return path;
  return Error{
      ErrorCode::cannot_write, "cannot make the folder: " + problem.message(), {folder_.string()}};
}

Result<> SaveSlots::save(const RunningGame& game, std::string_view slot, const View* view) const {
  ORRERY_TRY_ASSIGN(const std::filesystem::path path, prepare(slot));
  return save_game(game, path, view);
}

Result<Loaded> SaveSlots::load(RunningGame& game, std::string_view slot) const {
  ORRERY_TRY_ASSIGN(const std::filesystem::path path, path_of(slot));
  return load_game(game, path);
}

Result<> SaveSlots::store_beside(std::string_view file, std::string_view bytes) const {
  if (file.find_first_of("/\\") != std::string_view::npos)
    return Error{ErrorCode::malformed, "give a file's name, with no folder.", {std::string(file)}};
  ORRERY_TRY(prepare(file));
  return detail::replace_file(folder_ / file, bytes);
}

std::vector<SaveSlot> SaveSlots::list() const {
  std::vector<SaveSlot> slots;
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry(folder_, ignored);
       entry != std::filesystem::directory_iterator(); entry.increment(ignored)) {
    const std::filesystem::path& path = entry->path();
    if (path.extension() != slot_extension) continue;
    slots.push_back({unescape_name(path.stem().string()), path, SaveFile::read_info(path)});
  }
  std::ranges::sort(slots, [](const SaveSlot& a, const SaveSlot& b) {
    const auto written = [](const SaveSlot& slot) { return slot.info ? slot.info->written : 0; };
    return std::pair(written(b), a.name) < std::pair(written(a), b.name);
  });
  return slots;
}

}  // namespace orrery
