#include <orrery/game/scenes.hpp>

#include <orrery/core/log.hpp>

namespace orrery {

void Scenes::add(SceneSettings settings, Painter painter) {
  contents_->scenes.push_back({std::move(settings), {std::move(painter)}});
}

void Scenes::add(SceneSettings settings, std::shared_ptr<Screen> screen) {
  contents_->scenes.push_back({std::move(settings), {}, std::move(screen)});
}

void Scenes::expect_plugin(std::string_view plugin, std::string_view shower) const {
  if (std::ranges::count(contents_->plugins, plugin) > 0) return;
  notify_once("{} needs the plugin {}. Add that in the stage's `plugins` section.", shower, plugin);
}

Result<std::string> Scenes::name_for(std::string_view what,
                                     const std::filesystem::path& file) const {
  std::string name = file.stem().string();
  const std::string key = fmt::format(R"({} "{}")", what, name);
  const std::filesystem::path& first = contents_->named_files.emplace(key, file).first->second;
  if (first.lexically_normal() == file.lexically_normal()) return name;
  return Error{ErrorCode::fault,
               fmt::format("the {} is {} already. Rename one of the files.", key, first.string()),
               {file.string()}};
}

void Scenes::setting(SwitchSetting entry, std::function<void(bool)> apply) const {
  shared<Preferences>().add(std::move(entry), std::move(apply));
}

void Scenes::setting(SliderSetting entry, std::function<void(float)> apply) const {
  shared<Preferences>().add(std::move(entry), std::move(apply));
}

void Scenes::setting(ChoiceSetting entry, std::function<void(const std::string&)> apply) const {
  shared<Preferences>().add(std::move(entry), std::move(apply));
}

}  // namespace orrery
