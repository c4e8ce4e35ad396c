#include <algorithm>

#include <orrery/assets/store.hpp>
#include <orrery/codec/node.hpp>
#include <orrery/plugins/text/paint.hpp>

// These files bypass `Assets::load`: they change no result, so a replay must not depend on them.
namespace orrery {

Result<> load_translations(const Scenes& scenes, const std::filesystem::path& folder,
                           std::string_view initial) {
  auto& strings = scenes.shared<Strings>();
  ORRERY_TRY(strings.load(scenes.assets().find(folder)));
  const std::vector<std::string> languages = strings.languages();
  ChoiceSetting entry{.name = "Language"};
  for (const std::string& tag : languages) entry.options.push_back({tag, language_name(tag)});
  if (!initial.empty()) {
    ORRERY_TRY_ASSIGN(const std::size_t index, match_name(initial, languages, "language"));
    entry.initial = languages[index];
  }
  scenes.setting(std::move(entry),
                 [&strings](const std::string& tag) { strings.set_language(tag).value(); });
  return {};
}

Result<> load_font(const Scenes& scenes, std::string_view name, const std::filesystem::path& file,
                   const std::filesystem::path& bold_file) {
  const std::filesystem::path path = scenes.assets().find(file);
  ORRERY_TRY_ASSIGN(std::string regular, read_file(path));
  std::string bold;
  if (!bold_file.empty()) {
    ORRERY_TRY_ASSIGN(bold, read_file(scenes.assets().find(bold_file)));
  }
  return in_file(path.string(),
                 scenes.shared<Fonts>().add(name, std::move(regular), std::move(bold)));
}

}  // namespace orrery
