#include <orrery/app/detail/settings_file.hpp>

#include <orrery/codec/json.hpp>
#include <orrery/core/file.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/reflect.hpp>

namespace orrery {
namespace {

constexpr std::string_view settings_name = "settings.json";

Result<UserSettings> read_settings(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(const std::string text, read_file(path, 4 << 20));
  UserSettings settings;
  ORRERY_TRY(in_file(path.string(), read_json(text, ValueRef::of(settings))));
  if (settings.version == UserSettings().version) return settings;
  return Error{ErrorCode::unsupported,
               fmt::format("these settings are of version {}, which this build does not read.",
                           settings.version),
               {path.string()}};
}

}  // namespace

UserSettings load_settings(const SaveSlots& slots) {
  const std::filesystem::path path = slots.folder() / settings_name;
  std::error_code problem;
  if (!std::filesystem::exists(path, problem)) return {};
  Result<UserSettings> settings = read_settings(path);
  if (settings) return std::move(*settings);
  std::filesystem::path aside;
  for (int number = 1; aside.empty() || std::filesystem::exists(aside, problem); ++number) {
    aside = slots.folder() / fmt::format("settings.{}.json", number);
  }
  std::filesystem::rename(path, aside, problem);
  notify("{} Going on with the default settings{}.", settings.error().text(),
         problem ? "" : "; the file is now " + aside.string());
  return {};
}

Result<> store_settings(const SaveSlots& slots, const UserSettings& settings) {
  return slots.store_beside(settings_name, to_json(ValueView::of(settings)) + "\n");
}

}  // namespace orrery
